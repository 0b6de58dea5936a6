package dev.sluice.joins;

import dev.sluice.clients.HBaseRows;
import dev.sluice.clients.RowKey;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.cells.CellColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one lookup reads from one HBase table. A fetched row is those columns, and then
 * whether the row was found. Sent to executors.
 */
public final class LookupTable implements Serializable {
  private static final long serialVersionUID = 1L;

  /** When a row counts as found. */
  public enum Found {
    /** It has a cell in one of the columns read: enough when only those cells are used. */
    BY_COLUMNS,
    /** It has any cell at all, which costs a second request for rows with none of those read. */
    BY_ROW
  }

  private static final int CELLS_PER_RESULT = 1_000;

  /** Its lengths, timestamp and type. */
  private static final int CELL_OVERHEAD = 20;

  private final HBaseRows hbase;
  private final String table;
  private final List<CellColumn> columns;
  private final Found found;

  public LookupTable(HBaseRows hbase, String table, List<CellColumn> columns, Found found) {
    this.hbase = hbase;
    this.table = table;
    this.columns = new ArrayList<>(columns);
    this.found = found;
  }

  public String table() {
    return table;
  }

  public List<CellColumn> columns() {
    return columns;
  }

  StructType schema() {
    StructType schema = new StructType();
    for (CellColumn column : columns) {
      schema = schema.add(column.toString(), column.type());
    }
    return schema.add("found", DataTypes.BooleanType, false);
  }

  InternalRow missingRow() {
    return row(Result.EMPTY_RESULT, false);
  }

  /** One row for each key, in their order. */
  List<InternalRow> fetch(List<RowKey> keys) {
    List<Get> gets = new ArrayList<>(keys.size());
    for (RowKey key : keys) {
      Get get = new Get(key.bytes()).setCheckExistenceOnly(columns.isEmpty());
      for (CellColumn column : columns) {
        get.addColumn(column.family(), column.qualifier());
      }
      gets.add(get);
    }
    List<InternalRow> rows = new ArrayList<>(keys.size());
    for (Result result : hbase.get(table, gets)) {
      rows.add(row(result, columns.isEmpty() ? result.getExists() : !result.isEmpty()));
    }
    if (found == Found.BY_ROW && !columns.isEmpty()) {
      findByOtherColumns(keys, rows);
    }
    return rows;
  }

  /** Shows each key that has a cell in the columns, with its row, while the reader returns true. */
  void scan(BiPredicate<byte[], InternalRow> reader) {
    Scan scan = new Scan();
    columns.forEach(column -> scan.addColumn(column.family(), column.qualifier()));
    hbase.scan(
        table,
        scan,
        result -> {
          try {
            return reader.test(result.getRow(), row(result, true));
          } catch (SluiceException unreadable) {
            // Only a lookup of this very row may stop the job.
            return true;
          }
        });
  }

  /**
   * The bytes that a scan would pass over, deleted cells and other columns included. It stops
   * reading once they exceed {@code limit}.
   */
  @SuppressWarnings("deprecation") // The successor is not in HBase 1.
  long storedBytes(long limit) {
    Scan scan = new Scan().setRaw(true).setMaxVersions().setCacheBlocks(false);
    scan.setBatch(CELLS_PER_RESULT);
    columns.forEach(column -> scan.addFamily(column.family()));
    AtomicLong bytes = new AtomicLong();
    hbase.scan(
        table,
        scan,
        result -> {
          for (Cell cell : result.rawCells()) {
            bytes.addAndGet(
                (long) CELL_OVERHEAD
                    + cell.getRowLength()
                    + cell.getQualifierLength()
                    + cell.getValueLength());
          }
          return bytes.get() <= limit;
        });
    return bytes.get();
  }

  private void findByOtherColumns(List<RowKey> keys, List<InternalRow> rows) {
    List<InternalRow> empty = new ArrayList<>();
    List<Get> probes = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (!rows.get(i).getBoolean(columns.size())) {
        empty.add(rows.get(i));
        probes.add(new Get(keys.get(i).bytes()).setCheckExistenceOnly(true));
      }
    }
    if (!probes.isEmpty()) {
      Result[] results = hbase.get(table, probes);
      for (int i = 0; i < results.length; i++) {
        empty.get(i).setBoolean(columns.size(), results[i].getExists());
      }
    }
  }

  private InternalRow row(Result result, boolean exists) {
    @Nullable Object[] values = new Object[columns.size() + 1];
    for (int i = 0; i < columns.size(); i++) {
      values[i] = value(result, columns.get(i));
    }
    values[columns.size()] = exists;
    return new GenericInternalRow(values);
  }

  private @Nullable Object value(Result result, CellColumn column) {
    Cell cell = result.getColumnLatestCell(column.family(), column.qualifier());
    if (cell == null) {
      return null;
    }
    try {
      return column
          .codec()
          .decode(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
    } catch (BadRecordException e) {
      throw new SluiceException(
          String.format(
              "Cannot read cell %s of row '%s' in HBase table '%s' as %s: %s%nMend the cell, or the table's \"columns\" or \"encoding\" in the job.",
              column,
              new RowKey(result.getRow()),
              table,
              column.type().simpleString(),
              e.getMessage()));
    }
  }

  /** Equal for lookups that fetch the same rows. */
  String identity() {
    return table + " " + schema().catalogString() + " " + found;
  }
}
