package dev.sluice.formats.cells;

import dev.sluice.formats.ValueKind;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** The fixed-width values, as HBase's {@code Bytes} has them. A date is its count of days. */
final class NumberLayout implements Layout {
  private static final long serialVersionUID = 1L;

  private final ValueKind kind;
  private final String typeName;
  private final int width;

  NumberLayout(ValueKind kind, DataType type) {
    this.kind = kind;
    this.typeName = type.simpleString();
    this.width = type.defaultSize();
  }

  @Override
  public byte[] write(SpecializedGetters row, int ordinal) {
    return BigEndian.bytes(bits(row, ordinal), width);
  }

  private long bits(SpecializedGetters row, int ordinal) {
    switch (kind) {
      case BOOLEAN:
        return row.getBoolean(ordinal) ? -1 : 0;
      case BYTE:
        return row.getByte(ordinal);
      case SHORT:
        return row.getShort(ordinal);
      case LONG:
        return row.getLong(ordinal);
      case FLOAT:
        return Float.floatToRawIntBits(row.getFloat(ordinal));
      case DOUBLE:
        return Double.doubleToRawLongBits(row.getDouble(ordinal));
      default:
        return row.getInt(ordinal);
    }
  }

  @Override
  public Object read(byte[] buffer, int offset, int length) {
    if (length != width) {
      throw Layout.wrongLength(length, typeName, Integer.toString(width));
    }
    long bits = BigEndian.get(buffer, offset, length);
    switch (kind) {
      case BOOLEAN:
        return bits != 0;
      case BYTE:
        return (byte) bits;
      case SHORT:
        return (short) bits;
      case LONG:
        return bits;
      case FLOAT:
        return Float.intBitsToFloat((int) bits);
      case DOUBLE:
        return Double.longBitsToDouble(bits);
      default:
        return (int) bits;
    }
  }
}
