package dev.sluice.formats;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Random Catalyst values of every type, for round trips through the encoders. */
public final class SampleValues {
  public static final String COLUMNS =
      "id int, flag boolean, tiny tinyint, small smallint, big bigint, f float, d double, price decimal(12,2),"
          + " wide decimal(38,10), name string, raw binary, day date, at timestamp, wall timestamp_ntz,"
          + " tags array<string>, counts map<string,decimal(5,1)>, part struct<a:date,b:array<timestamp>,c:binary>";
  public static final StructType SCHEMA = StructType.fromDDL(COLUMNS);

  private static final List<String> PIECES =
      List.of(
          "a", " ", ",", "|", "||", "\"", "'", "\\", "\\N", "\n", "\r", "\t", "\0", "é", "名", "😀",
          "\uFEFF", "#", "7");

  private SampleValues() {}

  public static InternalRow row(Object... values) {
    return new GenericInternalRow(
        Arrays.stream(values)
            .map(value -> value instanceof String text ? UTF8String.fromString(text) : value)
            .toArray());
  }

  /** Null one time in six. */
  public static Object orNull(DataType type, Random random) {
    return random.nextInt(6) == 0 ? null : of(type, random);
  }

  public static Object of(DataType type, Random random) {
    long bits = random.nextLong() >> random.nextInt(64);
    return switch (ValueKind.of(type)) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT -> bits == 0 ? Float.NEGATIVE_INFINITY : Float.intBitsToFloat((int) bits);
      case DOUBLE -> bits == 0 ? -0.0 : Double.longBitsToDouble(bits);
      case DECIMAL -> decimal((DecimalType) type, random);
      case STRING -> UTF8String.fromString(text(random));
      case BINARY -> BigInteger.valueOf(bits).toByteArray();
      case DATE -> random.nextInt(-700_000, 2_900_000);
      case TIMESTAMP, LOCAL_TIMESTAMP -> micros(random);
      default -> nested(type, random);
    };
  }

  /** The value in a form that has {@code equals}. */
  public static Object comparable(Object value, DataType type) {
    if (value instanceof InternalRow row) {
      StructType struct = (StructType) type;
      return IntStream.range(0, struct.size())
          .mapToObj(i ->
              comparable(
                  row.isNullAt(i) ? null : row.get(i, struct.apply(i).dataType()),
                  struct.apply(i).dataType()))
          .toList();
    }
    if (value instanceof ArrayData array) {
      DataType element = ((ArrayType) type).elementType();
      return Arrays.stream(array.toObjectArray(element))
          .map(item -> comparable(item, element))
          .toList();
    }
    if (value instanceof MapData map) {
      return List.of(
          comparable(map.keyArray(), new ArrayType(((MapType) type).keyType(), true)),
          comparable(map.valueArray(), new ArrayType(((MapType) type).valueType(), true)));
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value instanceof UTF8String || value instanceof Decimal ? value.toString() : value;
  }

  private static long micros(Random random) {
    long micros = random.nextLong(-4_000_000_000_000_000L, 4_000_000_000_000_000L);
    return micros - micros % new long[] {1, 1000, 1_000_000, 60_000_000}[random.nextInt(4)];
  }

  private static String text(Random random) {
    return String.join(
        "", random.ints(random.nextInt(4), 0, PIECES.size()).mapToObj(PIECES::get).toList());
  }

  private static Decimal decimal(DecimalType type, Random random) {
    BigInteger unscaled =
        new BigInteger(random.nextInt(128), random).mod(BigInteger.TEN.pow(type.precision()));
    return Decimal.apply(
        new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale()),
        type.precision(),
        type.scale());
  }

  private static Object nested(DataType type, Random random) {
    if (type instanceof StructType struct) {
      return new GenericInternalRow(
          Arrays.stream(struct.fields()).map(field -> orNull(field.dataType(), random)).toArray());
    }
    DataType element =
        type instanceof MapType map ? map.valueType() : ((ArrayType) type).elementType();
    List<Object> keys = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      keys.add(UTF8String.fromString(i + text(random)));
      values.add(orNull(element, random));
    }
    ArrayData array = new GenericArrayData(values.toArray());
    return type instanceof MapType
        ? new ArrayBasedMapData(new GenericArrayData(keys.toArray()), array)
        : array;
  }
}
