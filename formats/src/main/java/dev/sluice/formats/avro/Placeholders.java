package dev.sluice.formats.avro;

import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import dev.sluice.formats.cdc.DebeziumType;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/** Recognises Debezium's stand-in for an unchanged value, in a decoded value that is not null. */
final class Placeholders {
  interface Test {
    boolean isAt(SpecializedGetters row, int place);
  }

  static final Test NEVER = (row, place) -> false;

  private Placeholders() {}

  static Test of(DataType type) {
    String text = DebeziumType.PLACEHOLDER;
    byte[] bytes = Utf8.encode(text);
    switch (type.typeName()) {
      case "string":
        return either(text, "{\"" + text + "\":\"" + text + "\"}");
      case "binary":
        return (row, place) -> Arrays.equals(row.getBinary(place), bytes);
      case "array":
        return ofArray(((ArrayType) type).elementType(), bytes);
      case "map":
        Test key = of(DataTypes.StringType);
        return (row, place) -> isOnlyItem(row.getMap(place).keyArray(), key);
      default:
        return NEVER;
    }
  }

  private static Test ofArray(DataType item, byte[] bytes) {
    ValueKind kind = ValueKind.of(item);
    if (kind == ValueKind.INT || kind == ValueKind.LONG) {
      return (row, place) -> {
        ArrayData items = row.getArray(place);
        return items.numElements() == bytes.length
            && IntStream.range(0, bytes.length)
                .allMatch(i ->
                    !items.isNullAt(i) && ((Number) items.get(i, item)).longValue() == bytes[i]);
      };
    }
    Test only =
        kind == ValueKind.STRING
            ? either(DebeziumType.PLACEHOLDER, UUID.nameUUIDFromBytes(bytes).toString())
            : of(item);
    return (row, place) -> isOnlyItem(row.getArray(place), only);
  }

  private static boolean isOnlyItem(ArrayData items, Test test) {
    return items.numElements() == 1 && !items.isNullAt(0) && test.isAt(items, 0);
  }

  private static Test either(String first, String second) {
    UTF8String one = UTF8String.fromString(first);
    UTF8String other = UTF8String.fromString(second);
    return (row, place) ->
        one.equals(row.getUTF8String(place)) || other.equals(row.getUTF8String(place));
  }
}
