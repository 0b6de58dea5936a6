package dev.sluice.formats.cells;

import dev.sluice.core.BadRecordException;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** The bytes of a value that is not null. */
interface Layout extends Serializable {
  byte[] write(SpecializedGetters row, int ordinal);

  Object read(byte[] buffer, int offset, int length);

  static BadRecordException wrongLength(int length, String type, String expected) {
    return new BadRecordException(
        "the cell has "
            + length
            + " bytes, but "
            + type
            + " takes "
            + expected
            + ". Check the column's type and \"encoding\"");
  }
}
