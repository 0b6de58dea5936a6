package dev.sluice.state.rows;

import dev.sluice.conf.SettingException;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One SQL type in stored state, the same on every Spark line. Values that SQL holds equal get equal
 * bytes, so that they can be keys. Sent to executors.
 */
public final class FieldCodec implements Serializable {
  private static final long serialVersionUID = 1L;

  private enum Kind {
    BOOLEAN("boolean|void|null"),
    BYTE("tinyint"),
    SHORT("smallint"),
    INT("int|date|interval (year|month).*"),
    LONG("bigint|timestamp|timestamp_ntz|time\\(.*|interval (day|hour|minute|second).*"),
    FLOAT("float"),
    DOUBLE("double"),
    DECIMAL("decimal.*"),
    STRING("string"),
    BINARY("binary"),
    ARRAY("array<.*"),
    MAP("map<.*"),
    STRUCT("struct<.*");

    private final String types;

    Kind(String types) {
      this.types = "(?s)" + types;
    }
  }

  private final DataType type;
  private final Kind kind;
  private final FieldCodec[] parts;

  /**
   * The codec of a type.
   *
   * @throws SettingException if state cannot hold it
   */
  public FieldCodec(DataType type) {
    this.type = type;
    this.kind =
        Arrays.stream(Kind.values())
            .filter(candidate -> type.catalogString().matches(candidate.types))
            .findFirst()
            .orElseThrow(() ->
                new SettingException(
                    "sql",
                    "State cannot hold a value of type "
                        + type.catalogString()
                        + ". Cast it to a number or a string."));
    this.parts = partsOf(type).map(FieldCodec::new).toArray(FieldCodec[]::new);
  }

  private static Stream<DataType> partsOf(DataType type) {
    if (type instanceof ArrayType) {
      return Stream.of(((ArrayType) type).elementType());
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      return Stream.of(map.keyType(), map.valueType()).map(DataTypes::createArrayType);
    }
    return type instanceof StructType
        ? Arrays.stream(((StructType) type).fields()).map(StructField::dataType)
        : Stream.empty();
  }

  public void write(SpecializedGetters row, int ordinal, ByteWriter out) {
    if (row.isNullAt(ordinal)) {
      out.writeNull();
    } else {
      int start = out.beginField();
      writeValue(row, ordinal, out);
      out.endField(start);
    }
  }

  private void writeValue(SpecializedGetters row, int ordinal, ByteWriter out) {
    switch (kind) {
      case BOOLEAN:
        out.writeByte(row.getBoolean(ordinal) ? 1 : 0);
        break;
      case BYTE:
        out.writeNumber(row.getByte(ordinal));
        break;
      case SHORT:
        out.writeNumber(row.getShort(ordinal));
        break;
      case INT:
        out.writeNumber(row.getInt(ordinal));
        break;
      case LONG:
        out.writeNumber(row.getLong(ordinal));
        break;
      case FLOAT:
        writeReal(row.getFloat(ordinal), out);
        break;
      case DOUBLE:
        writeReal(row.getDouble(ordinal), out);
        break;
      case DECIMAL:
        writeDecimal(row, ordinal, out);
        break;
      case STRING:
        UTF8String text = row.getUTF8String(ordinal);
        int at = out.reserve(text.numBytes());
        text.writeToMemory(out.array(), (long) Platform.BYTE_ARRAY_OFFSET + at);
        break;
      case BINARY:
        out.write(new ByteReader(row.getBinary(ordinal)));
        break;
      case ARRAY:
        writeElements(row.getArray(ordinal), out);
        break;
      case MAP:
        parts[0].writeElements(row.getMap(ordinal).keyArray(), out);
        parts[1].writeElements(row.getMap(ordinal).valueArray(), out);
        break;
      case STRUCT:
        InternalRow struct = row.getStruct(ordinal, parts.length);
        for (int i = 0; i < parts.length; i++) {
          parts[i].write(struct, i, out);
        }
        break;
    }
  }

  /** Adding zero turns -0.0 into 0.0. */
  private static void writeReal(double value, ByteWriter out) {
    out.writeSortable(Double.doubleToLongBits(value + 0.0));
  }

  private void writeDecimal(SpecializedGetters row, int ordinal, ByteWriter out) {
    DecimalType decimal = (DecimalType) type;
    BigInteger unscaled =
        row.getDecimal(ordinal, decimal.precision(), decimal.scale())
            .toJavaBigDecimal()
            .setScale(decimal.scale(), RoundingMode.HALF_UP)
            .unscaledValue();
    out.write(new ByteReader(unscaled.toByteArray()));
  }

  private void writeElements(ArrayData array, ByteWriter out) {
    out.writeCount(array.numElements());
    for (int i = 0; i < array.numElements(); i++) {
      parts[0].write(array, i, out);
    }
  }

  /** A Catalyst value, which may point into the reader's array. */
  public @Nullable Object read(ByteReader in) {
    int length = in.readLength();
    return length < 0 ? null : readValue(in, length);
  }

  private Object readValue(ByteReader in, int length) {
    switch (kind) {
      case BOOLEAN:
        return in.readByte() != 0;
      case BYTE:
        return (byte) in.readNumber();
      case SHORT:
        return (short) in.readNumber();
      case INT:
        return (int) in.readNumber();
      case LONG:
        return in.readNumber();
      case FLOAT:
        return (float) Double.longBitsToDouble(in.readSortable());
      case DOUBLE:
        return Double.longBitsToDouble(in.readSortable());
      case DECIMAL:
        DecimalType decimal = (DecimalType) type;
        BigDecimal value = new BigDecimal(new BigInteger(readBytes(in, length)), decimal.scale());
        return Decimal.apply(value, decimal.precision(), decimal.scale());
      case STRING:
        return UTF8String.fromBytes(in.array(), in.skip(length), length);
      case BINARY:
        return readBytes(in, length);
      case ARRAY:
        return readElements(in);
      case MAP:
        return new ArrayBasedMapData(parts[0].readElements(in), parts[1].readElements(in));
      case STRUCT:
        return new GenericInternalRow(Arrays.stream(parts).map(part -> part.read(in)).toArray());
    }
    throw new IllegalStateException("Unknown kind of field: " + kind);
  }

  private static byte[] readBytes(ByteReader in, int length) {
    return Arrays.copyOfRange(in.array(), in.skip(length), in.position());
  }

  private ArrayData readElements(ByteReader in) {
    @Nullable Object[] elements = new Object[(int) in.readCount()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = parts[0].read(in);
    }
    return new GenericArrayData(elements);
  }
}
