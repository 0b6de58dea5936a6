package dev.sluice.formats.avro;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Field;
import org.apache.avro.Schema.Type;
import org.apache.avro.generic.GenericData;

/** Random schemas, each with a later version that can read it, and random values. */
final class RandomAvro {
  record Versions(Schema writer, Schema reader) {
    Versions(Schema both) {
      this(both, both);
    }
  }

  private static final Schema NULL = Schema.create(Type.NULL);
  private static final List<List<Type>> PROMOTIONS =
      List.of(
          List.of(Type.BOOLEAN),
          List.of(Type.INT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE),
          List.of(Type.LONG, Type.LONG, Type.FLOAT, Type.DOUBLE),
          List.of(Type.FLOAT, Type.DOUBLE),
          List.of(Type.DOUBLE),
          List.of(Type.STRING, Type.STRING, Type.BYTES),
          List.of(Type.BYTES, Type.STRING));

  private final Random random;
  private final boolean recursive;
  private int names;

  private RandomAvro(Random random, boolean recursive) {
    this.random = random;
    this.recursive = recursive;
  }

  static RandomAvro withRecursion(Random random) {
    return new RandomAvro(random, true);
  }

  static RandomAvro withoutRecursion(Random random) {
    return new RandomAvro(random, false);
  }

  Versions record(int depth) {
    String name = "R" + names++;
    Schema writer = Schema.createRecord(name, null, "test", false);
    Schema reader = Schema.createRecord(name, null, "test", false);
    List<Field> written = new ArrayList<>();
    List<Field> read = new ArrayList<>();
    for (int i = random.nextInt(6); i >= 0; i--) {
      Versions type = field(depth - 1);
      written.add(new Field("f" + i, type.writer));
      int change = i == 0 ? -1 : random.nextInt(8);
      if (change == 0) {
        Field renamed = new Field("renamed" + i, type.reader);
        renamed.addAlias("f" + i);
        read.add(renamed);
      } else if (change == 1) {
        read.add(added("added" + i));
      } else {
        read.add(new Field("f" + i, type.reader));
      }
    }
    if (recursive && random.nextInt(8) == 0) {
      written.add(new Field("next", Schema.createUnion(NULL, writer)));
      read.add(new Field("next", Schema.createUnion(NULL, reader)));
    }
    Collections.shuffle(read, random);
    writer.setFields(written);
    reader.setFields(read);
    return new Versions(writer, reader);
  }

  private Field added(String name) {
    Schema text = Schema.create(Type.STRING);
    return switch (random.nextInt(4)) {
      case 0 -> new Field(name, Schema.createUnion(NULL, text), null, JsonProperties.NULL_VALUE);
      case 1 -> new Field(name, Schema.create(Type.LONG), null, random.nextLong());
      case 2 -> new Field(name, Schema.createUnion(text, NULL), null, text());
      default -> new Field(name, Schema.createArray(text), null, List.of("a", text()));
    };
  }

  private Versions field(int depth) {
    int branches = random.nextInt(4);
    if (branches == 0) {
      return single(depth);
    }
    List<Schema> written = new ArrayList<>();
    List<Schema> read = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = branches == 3 ? 3 : 1; i > 0; i--) {
      Versions branch = single(depth);
      Set<String> kinds = new HashSet<>(List.of(kind(branch.writer), kind(branch.reader)));
      if (Collections.disjoint(kinds, taken)) {
        taken.addAll(kinds);
        written.add(branch.writer);
        read.add(branch.reader);
      }
    }
    if (random.nextInt(4) > 0) {
      written.add(NULL);
    }
    read.add(NULL);
    Collections.shuffle(written, random);
    Collections.shuffle(read, random);
    return new Versions(
        written.size() == 1 ? written.get(0) : Schema.createUnion(written),
        Schema.createUnion(read));
  }

  /** Numbers share a kind, since a union may promote any of them to another's logical type. */
  private static String kind(Schema schema) {
    return switch (schema.getType()) {
      case INT, LONG, FLOAT, DOUBLE -> "number";
      case BYTES, STRING -> "text";
      default -> schema.getName();
    };
  }

  private Versions single(int depth) {
    int kind = random.nextInt(depth > 0 ? 13 : 9);
    if (kind > 10) {
      return record(depth);
    }
    if (kind > 8) {
      Versions item = field(depth - 1);
      return kind == 9
          ? new Versions(Schema.createArray(item.writer), Schema.createArray(item.reader))
          : new Versions(Schema.createMap(item.writer), Schema.createMap(item.reader));
    }
    String name = "N" + names++;
    int precision = 1 + random.nextInt(38);
    return switch (kind) {
      case 0 ->
          new Versions(
              Schema.createEnum(name, null, "test", List.of("A", "B", "C")),
              Schema.createEnum(name, null, "test", List.of("C", "OTHER", "A"), "OTHER"));
      case 1 -> new Versions(Schema.createFixed(name, null, "test", random.nextInt(5)));
      case 2 ->
          new Versions(
              LogicalTypes.decimal(precision, random.nextInt(precision + 1))
                  .addToSchema(
                      random.nextBoolean()
                          ? Schema.create(Type.BYTES)
                          : Schema.createFixed(name, null, "test", 17)));
      case 3 ->
          new Versions(
              random.nextBoolean()
                  ? LogicalTypes.date().addToSchema(Schema.create(Type.INT))
                  : LogicalTypes.timestampMillis().addToSchema(Schema.create(Type.LONG)));
      default -> {
        List<Type> types = pick(PROMOTIONS);
        yield new Versions(Schema.create(types.get(0)), Schema.create(pick(types)));
      }
    };
  }

  Object value(Schema schema) {
    if (schema.getLogicalType() != null) {
      return logicalValue(schema);
    }
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case INT -> random.nextInt() >> random.nextInt(32);
      case LONG -> random.nextLong() >> random.nextInt(64);
      case FLOAT -> Float.intBitsToFloat(random.nextInt() & ~(1 << 30));
      case DOUBLE -> random.nextGaussian() * 1e9;
      case STRING -> text();
      case BYTES -> ByteBuffer.wrap(text().getBytes(StandardCharsets.UTF_8));
      case ENUM -> new GenericData.EnumSymbol(schema, pick(schema.getEnumSymbols()));
      case FIXED -> {
        byte[] bytes = new byte[schema.getFixedSize()];
        random.nextBytes(bytes);
        yield new GenericData.Fixed(schema, bytes);
      }
      case UNION -> value(pick(schema.getTypes()));
      case ARRAY ->
          random.ints(random.nextInt(3)).mapToObj(i -> value(schema.getElementType())).toList();
      case MAP -> {
        Map<String, Object> map = new HashMap<>();
        random.ints(random.nextInt(3)).forEach(i -> map.put(text(), value(schema.getValueType())));
        yield map;
      }
      case RECORD -> {
        var record = new GenericData.Record(schema);
        schema.getFields().forEach(field -> record.put(field.pos(), value(field.schema())));
        yield record;
      }
    };
  }

  private Object logicalValue(Schema schema) {
    if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
      return schema.getType() == Type.INT
          ? (Object) random.nextInt(-50_000, 50_000)
          : (Object) random.nextLong(-4_000_000_000_000L, 4_000_000_000_000L);
    }
    BigInteger size =
        new BigInteger(random.nextInt(130), random).mod(BigInteger.TEN.pow(decimal.getPrecision()));
    BigInteger unscaled = random.nextBoolean() ? size : size.negate();
    if (schema.getType() == Type.BYTES) {
      return ByteBuffer.wrap(unscaled.toByteArray());
    }
    byte[] fixed = new byte[schema.getFixedSize()];
    for (int i = 0; i < fixed.length; i++) {
      fixed[fixed.length - 1 - i] = unscaled.shiftRight(8 * i).byteValue();
    }
    return new GenericData.Fixed(schema, fixed);
  }

  private String text() {
    return pick(List.of("", "a", "é\"\\\n", "字😀", "x".repeat(70))).repeat(random.nextInt(1, 3));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
