package dev.sluice.formats.cdc;

import org.apache.spark.sql.catalyst.InternalRow;

/**
 * A row as a change message carries it: before, after, or in the Kafka key. Columns are numbered as
 * in {@link ChangeTable#columns()}, and only {@link ChangeRows#needed()} ones are asked for.
 */
public interface Image {
  /** Stands for an image that the message does not have. */
  Image NONE =
      new Image() {
        @Override
        public boolean has(int column) {
          return false;
        }

        @Override
        public void copy(int column, InternalRow row, int ordinal) {
          row.setNullAt(ordinal);
        }
      };

  /** Whether the column was sent, as a value or as null. */
  boolean has(int column);

  /** Sets a field to a column that was sent. */
  void copy(int column, InternalRow row, int ordinal);

  /** Whether a column that was not sent is known to have a value, as behind a placeholder. */
  default boolean withholds(int column) {
    return false;
  }

  /** This image, with the columns it lacks taken from {@code other}. */
  default Image or(Image other) {
    Image first = this;
    return new Image() {
      @Override
      public boolean has(int column) {
        return first.has(column) || other.has(column);
      }

      @Override
      public void copy(int column, InternalRow row, int ordinal) {
        (first.has(column) ? first : other).copy(column, row, ordinal);
      }
    };
  }
}
