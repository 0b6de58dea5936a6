package dev.sluice.sinks.hbase;

import dev.sluice.clients.HBaseRows;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.core.BadRecords;
import dev.sluice.core.BytesMap;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.RowWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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
  private Fold fold;
  private long written;

  FoldingWriter(HBaseLayout layout, HBaseRows hbase, BadRecords bad, Stamps stamps, long maxBytes) {
    this.layout = layout;
    this.reader = new ChangeReader(layout, hbase.maxCellBytes());
    this.doubts = new Doubts(layout, hbase, bad);
    this.sender = new MutationSender(hbase, layout.conf().table());
    this.stamps = stamps;
    this.maxBytes = Math.min(maxBytes, BytesMap.MAX_BYTES);
    this.fold = new Fold(layout.columns().size());
  }

  @Override
  public void write(InternalRow row) {
    fold.add(reader.read(row));
    if (fold.bytes() > maxBytes && stamps.hasSpareRound()) {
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
    List<RowKey> keys = fold.sortedKeys();
    long stamp = stamps.nextRound();
    for (Iterator<RowKey> rest = keys.iterator(); rest.hasNext(); ) {
      List<RowChange> chunk = nextChunk(rest);
      doubts.settle(chunk);
      List<Mutation> mutations = new ArrayList<>(chunk.size());
      for (RowChange change : chunk) {
        addMutations(change, stamp, mutations);
      }
      sender.send(mutations);
    }
    sender.await();
    written += keys.size();
    fold = new Fold(layout.columns().size());
  }

  private List<RowChange> nextChunk(Iterator<RowKey> keys) {
    List<RowChange> chunk = new ArrayList<>();
    long bytes = 0;
    while (keys.hasNext() && chunk.size() < ROWS_PER_REQUEST && bytes < BYTES_PER_REQUEST) {
      RowChange change = fold.netChange(keys.next());
      chunk.add(change);
      bytes += change.bytes();
    }
    return chunk;
  }

  private void addMutations(RowChange change, long stamp, List<Mutation> mutations) {
    boolean wholeRow = change.deletes() && layout.conf().delete() == HBaseSinkConf.DeleteScope.ROW;
    if (wholeRow) {
      mutations.add(RowMutations.wholeRow(change.row(), stamp));
    }
    RowMutations row = new RowMutations(layout.conf(), change.row());
    for (int i = 0; i < layout.columns().size(); i++) {
      CellColumn column = layout.columns().get(i);
      byte[] value = change.cell(i);
      if (!wholeRow && (change.deletes() || RowChange.clears(value))) {
        row.clear(column, stamp);
      }
      if (value != null && !RowChange.clears(value)) {
        row.put(column, stamp + 1, value);
      }
    }
    row.addTo(mutations);
  }
}
