package dev.sluice.formats.cells;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** Bytes as they are. */
final class BytesLayout implements Layout {
  private static final long serialVersionUID = 1L;

  @Override
  public byte[] write(SpecializedGetters row, int ordinal) {
    return row.getBinary(ordinal);
  }

  @Override
  public Object read(byte[] buffer, int offset, int length) {
    return Arrays.copyOfRange(buffer, offset, offset + length);
  }
}
