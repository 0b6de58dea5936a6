package dev.sluice.sinks.hbase;

import dev.sluice.clients.HBaseRows;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.core.BadRecords;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.RowWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.spark.sql.catalyst.InternalRow;

/** Folds each row key's changes to their net effect, and writes those in key order. */
final class FoldingWriter implements RowWriter {
  private static final int ROWS_PER_REQUEST = 2_000;
  private static final int BYTES_PER_REQUEST = 2 << 20;

  private final HBaseLayout layout;
  private final ChangeReader reader;
  private final Doubts doubts;
  private final MutationSender sender;
  private final Stamps stamps;
  private final long maxBytes;

  /** In order of arrival, which for growing keys leaves little to sort. */
  private final Map<RowKey, RowChange> fold = new LinkedHashMap<>();

  private long bytes;
  private long written;

  FoldingWriter(HBaseLayout layout, HBaseRows hbase, BadRecords bad, Stamps stamps, long maxBytes) {
    this.layout = layout;
    this.reader = new ChangeReader(layout, hbase.maxCellBytes());
    this.doubts = new Doubts(layout, hbase, bad);
    this.sender = new MutationSender(hbase, layout.conf().table());
    this.stamps = stamps;
    this.maxBytes = maxBytes;
  }

  @Override
  public void write(InternalRow row) {
    RowChange change = reader.read(row);
    RowChange earlier = fold.putIfAbsent(change.key(), change);
    if (earlier == null) {
      bytes += change.bytes();
    } else {
      bytes -= earlier.bytes();
      earlier.merge(change);
      bytes += earlier.bytes();
    }
    if (bytes > maxBytes && stamps.hasSpareRound()) {
      writeRound();
    }
  }

  @Override
  public long finish() {
    writeRound();
    return written;
  }

  @Override
  public void close() {}

  private void writeRound() {
    List<RowChange> changes = new ArrayList<>(fold.values());
    fold.clear();
    bytes = 0;
    changes.sort(Comparator.comparing(RowChange::key));
    long stamp = stamps.nextRound();
    for (int from = 0; from < changes.size(); ) {
      List<RowChange> chunk = changes.subList(from, endOfChunk(changes, from));
      doubts.settle(chunk);
      List<Mutation> mutations = new ArrayList<>(chunk.size());
      for (RowChange change : chunk) {
        addMutations(change, stamp, mutations);
      }
      sender.send(mutations);
      from += chunk.size();
    }
    sender.await();
    written += changes.size();
  }

  private static int endOfChunk(List<RowChange> changes, int from) {
    int end = from;
    for (long size = 0;
        end < changes.size() && end - from < ROWS_PER_REQUEST && size < BYTES_PER_REQUEST;
        end++) {
      size += changes.get(end).bytes();
    }
    return end;
  }

  private void addMutations(RowChange change, long stamp, List<Mutation> mutations) {
    boolean wholeRow = change.deletes() && layout.conf().delete() == HBaseSinkConf.DeleteScope.ROW;
    if (wholeRow) {
      mutations.add(RowMutations.wholeRow(change.key().bytes(), stamp));
    }
    RowMutations row = new RowMutations(layout.conf(), change.key().bytes());
    for (int i = 0; i < layout.columns().size(); i++) {
      CellColumn column = layout.columns().get(i);
      byte[] value = change.cell(i);
      if (!wholeRow && (change.deletes() || value == RowChange.CLEAR)) {
        row.clear(column, stamp);
      }
      if (value != null && value != RowChange.CLEAR) {
        row.put(column, stamp + 1, value);
      }
    }
    row.addTo(mutations);
  }
}
