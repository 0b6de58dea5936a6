package dev.sluice.sinks.hbase;

import dev.sluice.clients.HBaseRows;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.core.BadRecords;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.RowWriter;
import dev.sluice.sinks.TimeColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Writes every change at the timestamp that its row gives. A marker hides a put with the same
 * timestamp, so this reads the rows' markers first, and moves a change that ties with one to the
 * next free millisecond. A change to a {@code cdc} table is never older than the one before it,
 * unless the sink is ordered by time.
 */
final class VersionedWriter implements RowWriter {
  private static final int BYTES_PER_REQUEST = 1 << 20;

  private final HBaseLayout layout;
  private final HBaseRows hbase;
  private final TimeColumn time;
  private final ChangeReader reader;
  private final Doubts doubts;
  private final SortedMap<RowKey, List<Version>> waiting = new TreeMap<>();
  private long bytes;
  private long written;

  VersionedWriter(HBaseLayout layout, HBaseRows hbase, BadRecords bad, TimeColumn time) {
    this.layout = layout;
    this.hbase = hbase;
    this.time = time;
    this.reader = new ChangeReader(layout, hbase.maxCellBytes());
    this.doubts = new Doubts(layout, hbase, bad);
  }

  @Override
  public void write(InternalRow row) {
    RowChange change = reader.read(row);
    boolean followsLast = layout.shape().isTable() && change.deletes() && time.isNull(row);
    Version version = new Version(change, followsLast ? 0 : time.millis(row));
    if (change.doubts() != null) {
      if (waiting.containsKey(change.key())) {
        flush();
      }
      doubts.settle(Collections.singletonList(change));
    }
    waiting.computeIfAbsent(change.key(), key -> new ArrayList<>()).add(version);
    bytes += change.bytes();
    if (bytes > BYTES_PER_REQUEST) {
      flush();
    }
  }

  @Override
  public long finish() {
    flush();
    return written;
  }

  @Override
  public void close() {}

  private void flush() {
    if (waiting.isEmpty()) {
      return;
    }
    String table = layout.conf().table();
    Map<RowKey, Result> stored = new HashMap<>();
    for (Result raw :
        hbase.history(
            table, waiting.keySet().stream().map(RowKey::bytes).collect(Collectors.toList()))) {
      stored.put(new RowKey(raw.getRow()), raw);
    }
    List<Mutation> mutations = new ArrayList<>();
    waiting.forEach((key, versions) ->
        addMutations(
            key,
            versions,
            new RowHistory(layout.columns(), stored.getOrDefault(key, Result.EMPTY_RESULT)),
            mutations));
    hbase.mutate(table, mutations);
    written += waiting.size();
    waiting.clear();
    bytes = 0;
  }

  private void addMutations(
      RowKey key, List<Version> versions, RowHistory history, List<Mutation> mutations) {
    RowMutations row = new RowMutations(layout.conf(), key.bytes());
    Map<CellColumn, Map<Long, byte[]>> values = new HashMap<>();
    for (Version version : versions) {
      long wanted =
          layout.shape().isTable() && !layout.isOrderedByTime()
              ? Math.max(version.stamp, history.newest())
              : version.stamp;
      if (version.change.deletes() && layout.conf().delete() == HBaseSinkConf.DeleteScope.ROW) {
        mutations.add(RowMutations.wholeRow(key.bytes(), wanted));
      }
      for (int i = 0; i < layout.columns().size(); i++) {
        CellColumn column = layout.columns().get(i);
        byte[] value = version.change.cell(i);
        if (version.change.deletes() || RowChange.clears(value)) {
          row.clear(column, history.mark(i, wanted));
        } else if (value != null) {
          values
              .computeIfAbsent(column, unused -> new HashMap<>())
              .put(history.claim(i, wanted), value);
        }
      }
    }
    values.forEach(
        (column, byStamp) -> byStamp.forEach((stamp, value) -> row.put(column, stamp, value)));
    row.addTo(mutations);
  }

  private static final class Version {
    final RowChange change;
    final long stamp;

    Version(RowChange change, long stamp) {
      this.change = change;
      this.stamp = stamp;
    }
  }
}
