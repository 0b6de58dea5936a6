package dev.sluice.sinks.hbase;

import dev.sluice.formats.cells.CellColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;

/**
 * The timestamps that one row's cells and delete markers have used, for each of a sink's columns.
 */
final class RowHistory {
  private final List<Set<Long>> markers = new ArrayList<>();
  private long newest;

  @SuppressWarnings("deprecation") // Its successor is not in HBase 1.
  RowHistory(List<CellColumn> columns, Result raw) {
    for (CellColumn column : columns) {
      Set<Long> stamps = new HashSet<>();
      markers.add(stamps);
      for (Cell cell : raw.isEmpty() ? new Cell[0] : raw.rawCells()) {
        boolean applies =
            CellUtil.matchingFamily(cell, column.family())
                && (CellUtil.isDeleteFamily(cell)
                    || CellUtil.matchingQualifier(cell, column.qualifier()));
        if (applies) {
          newest = Math.max(newest, cell.getTimestamp());
        }
        if (applies && CellUtil.isDelete(cell)) {
          stamps.add(cell.getTimestamp());
        }
      }
    }
  }

  long newest() {
    return newest;
  }

  /** The first timestamp from {@code wanted} on at which the column has no marker. */
  long claim(int column, long wanted) {
    long stamp = wanted;
    while (markers.get(column).contains(stamp)) {
      stamp++;
    }
    newest = Math.max(newest, stamp);
    return stamp;
  }

  /** Like {@link #claim}, for a new marker. */
  long mark(int column, long wanted) {
    long stamp = claim(column, wanted);
    markers.get(column).add(stamp);
    return stamp;
  }
}
