package dev.sluice.formats.cdc;

import dev.sluice.core.BadRecordException;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.StructField;

/** Works out which row a change is about, and whether it moves to another key. */
final class Keys {
  private final ChangeTable table;
  private final StructField[] columns;
  private final int[] key;
  private final InternalRow left;
  private final InternalRow right;

  Keys(ChangeTable table) {
    this.table = table;
    this.columns = table.columns().fields();
    this.key = table.key();
    this.left = new SpecificInternalRow(table.columns());
    this.right = new SpecificInternalRow(table.columns());
  }

  /**
   * Sets a field to the key column's value in the first image that has it, else the Kafka key's.
   */
  void copy(int column, Image first, Image second, Image kafkaKey, InternalRow row, int ordinal) {
    if (!copied(column, first.has(column) ? first : second, row, ordinal)
        && !copied(column, kafkaKey, row, ordinal)) {
      throw new BadRecordException(
          "Neither the change nor its Kafka key has a value for the key column '"
              + columns[column].name()
              + "'. "
              + CaptureSettings.remedy(table.cdc()));
    }
  }

  void requireInTombstone(Image kafkaKey) {
    for (int column : key) {
      if (!kafkaKey.has(column)) {
        throw new BadRecordException(
            "The tombstone's Kafka key does not give the key column '"
                + columns[column].name()
                + "'. Write keys in the same format as values, or turn tombstones off at the connector.");
      }
    }
  }

  /** Compares values, not their spelling. A key column that either image lacks is unchanged. */
  boolean differ(Image before, Image after) {
    for (int column : key) {
      if (copied(column, before, left, column)
          && copied(column, after, right, column)
          && !Objects.deepEquals(
              left.get(column, columns[column].dataType()),
              right.get(column, columns[column].dataType()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean copied(int column, Image image, InternalRow row, int ordinal) {
    if (!image.has(column)) {
      return false;
    }
    image.copy(column, row, ordinal);
    return !row.isNullAt(ordinal);
  }
}
