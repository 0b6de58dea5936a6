package dev.sluice.formats.cells;

import dev.sluice.conf.Encoding;
import dev.sluice.conf.Names;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.ValueKind;
import java.io.Serializable;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** Turns one type's values into HBase cells and back. Threads may share it. */
public final class CellCodec implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final byte[] EMPTY = {};
  private static final byte[] FLINK_NULL_STRING = {'n', 'u', 'l', 'l'};

  private final Layout layout;
  private final byte @Nullable [] nullWritten;
  private final byte @Nullable [] readAsNull;

  private CellCodec(Layout layout, byte @Nullable [] nullWritten, byte @Nullable [] readAsNull) {
    this.layout = layout;
    this.nullWritten = nullWritten;
    this.readAsNull = readAsNull;
  }

  /** Throws {@link SettingException} if the encoding cannot carry the type. */
  public static CellCodec of(Encoding encoding, DataType type, ZoneId zone) {
    Layout layout = layout(encoding, type, zone.normalized());
    if (encoding == Encoding.FLINK) {
      byte[] nullCell = ValueKind.of(type) == ValueKind.STRING ? FLINK_NULL_STRING : EMPTY;
      return new CellCodec(layout, nullCell, nullCell);
    }
    return new CellCodec(layout, null, encoding == Encoding.HBASE_SPARK ? EMPTY : null);
  }

  /** The cell, which the caller must not change; null means that there is to be none. */
  public byte @Nullable [] encode(SpecializedGetters row, int ordinal) {
    return row.isNullAt(ordinal) ? nullWritten : layout.write(row, ordinal);
  }

  /**
   * A Catalyst value that does not point into {@code buffer}.
   *
   * @throws BadRecordException if the cell does not hold a value of the type
   */
  public @Nullable Object decode(byte[] buffer, int offset, int length) {
    return meansNull(buffer, offset, length) ? null : layout.read(buffer, offset, length);
  }

  private boolean meansNull(byte[] buffer, int offset, int length) {
    if (readAsNull == null || readAsNull.length != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (buffer[offset + i] != readAsNull[i]) {
        return false;
      }
    }
    return true;
  }

  private static Layout layout(Encoding encoding, DataType type, ZoneId zone) {
    ValueKind kind = ValueKind.of(type);
    requireCarried(encoding, type, kind);
    if (encoding == Encoding.TEXT) {
      return new TextLayout(type, zone);
    }
    switch (kind) {
      case DECIMAL:
        return new DecimalLayout((DecimalType) type);
      case BINARY:
        return new BytesLayout();
      case DATE:
        return encoding == Encoding.HBASE_SPARK
            ? new MidnightLayout(zone)
            : new NumberLayout(kind, type);
      case TIMESTAMP:
      case LOCAL_TIMESTAMP:
        return new TimestampLayout(encoding, kind, zone);
      case STRING:
      case NESTED:
      case UNSUPPORTED:
        return new TextLayout(type, zone);
      default:
        return new NumberLayout(kind, type);
    }
  }

  private static void requireCarried(Encoding encoding, DataType type, ValueKind kind) {
    if (kind == ValueKind.UNSUPPORTED && !(type instanceof NullType)) {
      throw new SettingException(
          "encoding",
          "No encoding can store a value of type " + type.simpleString() + ". Cast it to string.");
    }
    if (kind == ValueKind.NESTED
        && (encoding == Encoding.FLINK || encoding == Encoding.HBASE_SPARK)) {
      throw new SettingException(
          "encoding",
          "The "
              + Names.word(encoding)
              + " encoding cannot store a value of type "
              + type.simpleString()
              + ". Give that column the binary encoding, which stores it as JSON.");
    }
  }
}
