package dev.sluice.sinks.hbase;

import dev.sluice.clients.RowKey;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.formats.cells.CellColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import org.apache.hadoop.hbase.HConstants;
import org.apache.spark.sql.catalyst.InternalRow;

/** Encodes one row of the query as a change to an HBase row. */
final class ChangeReader {
  /** Lengths, timestamp, type and the TTL tag, as a cell is stored. */
  private static final int CELL_FRAME_BYTES = 40;

  private final HBaseLayout layout;
  private final CellColumn[] columns;
  private final int[] ordinals;
  private final boolean keepsNulls;
  private final int maxCellBytes;

  ChangeReader(HBaseLayout layout, int maxCellBytes) {
    this.layout = layout;
    this.columns = layout.columns().toArray(new CellColumn[0]);
    this.ordinals = layout.ordinals().stream().toArray();
    this.keepsNulls = layout.conf().nulls() == HBaseSinkConf.Nulls.KEEP;
    this.maxCellBytes = maxCellBytes;
  }

  RowChange read(InternalRow row) {
    Operation operation = layout.operation().read(row);
    BitSet absent = layout.shape().absent(row, operation, layout.ordinals());
    byte[] key = key(row);
    if (operation.removes()) {
      return RowChange.delete(key);
    }
    byte[][] cells = new byte[columns.length][];
    for (int i = 0; i < cells.length; i++) {
      if (!absent.get(ordinals[i]) && !(keepsNulls && row.isNullAt(ordinals[i]))) {
        cells[i] = cell(row, key, i);
      }
    }
    RowChange change = RowChange.upsert(key, cells);
    if (!absent.isEmpty()) {
      HiddenColumns hidden = layout.shape().hidden();
      layout
          .shape()
          .needsExistingRow(row)
          .ifPresent(reason ->
              change.requireRow(
                  new ArrayList<>(
                      Collections.singletonList(
                          new RowChange.Doubt(hidden.origin(row), hidden.offset(row), reason)))));
    }
    return change;
  }

  private byte[] cell(InternalRow row, byte[] key, int index) {
    CellColumn column = columns[index];
    byte[] value = column.codec().encode(row, ordinals[index]);
    if (value == null) {
      return RowChange.CLEAR;
    }
    long size =
        (long) value.length + key.length + column.family().length + column.qualifier().length;
    if (size + CELL_FRAME_BYTES > maxCellBytes) {
      throw new BadRecordException(
          String.format(
              "The value for cell %s takes %s bytes, and a cell may take %s. Shorten it in the query, or raise hbase.client.keyvalue.maxsize and the server's limit.",
              column, value.length, maxCellBytes));
    }
    return value;
  }

  private byte[] key(InternalRow row) {
    int ordinal = layout.keyOrdinal();
    byte[] key = row.isNullAt(ordinal) ? null : layout.key().codec().encode(row, ordinal);
    if (key == null || !RowKey.isValid(key)) {
      throw new BadRecordException(
          String.format(
              "The row key '%s' %s, and HBase needs 1 to %s bytes. Filter such rows out, or give them a key in the query.",
              layout.conf().rowkey(),
              key == null ? "is null" : "takes " + key.length + " bytes",
              HConstants.MAX_ROW_LENGTH));
    }
    return key;
  }
}
