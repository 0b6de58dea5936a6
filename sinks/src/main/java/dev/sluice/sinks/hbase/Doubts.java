package dev.sluice.sinks.hbase;

import static java.util.Objects.requireNonNull;

import dev.sluice.clients.HBaseRows;
import dev.sluice.core.BadRecords;
import dev.sluice.formats.cells.CellColumn;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;

/**
 * Settles partial updates that pass the query's filter. If the row was outside the result until
 * now, HBase lacks the columns that were not sent, and writing the rest would leave half a row.
 */
final class Doubts {
  private final HBaseLayout layout;
  private final HBaseRows hbase;
  private final BadRecords bad;

  Doubts(HBaseLayout layout, HBaseRows hbase, BadRecords bad) {
    this.layout = layout;
    this.hbase = hbase;
    this.bad = bad;
  }

  /** Rejects the records in doubt whose row is not in the table, and drops their cells. */
  void settle(List<RowChange> changes) {
    List<RowChange> unknown = new ArrayList<>();
    List<Get> probes = new ArrayList<>();
    for (RowChange change : changes) {
      if (change.doubts() != null && change.deletes()) {
        reject(change);
      } else if (change.doubts() != null) {
        unknown.add(change);
        probes.add(probe(change));
      }
    }
    if (!probes.isEmpty()) {
      Result[] results = hbase.get(layout.conf().table(), probes);
      for (int i = 0; i < results.length; i++) {
        if (!results[i].getExists()) {
          reject(unknown.get(i));
        }
      }
    }
  }

  private Get probe(RowChange change) {
    Get get = new Get(change.row()).setCheckExistenceOnly(true);
    for (CellColumn column : layout.columns()) {
      get.addColumn(column.family(), column.qualifier());
    }
    return get;
  }

  private void reject(RowChange change) {
    change.dropCells();
    for (RowChange.Doubt doubt : requireNonNull(change.doubts())) {
      bad.reject(doubt.origin, doubt.offset, null, doubt.reason);
    }
  }
}
