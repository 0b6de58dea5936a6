package dev.sluice.formats.avro;

import dev.sluice.formats.avro.Step.Op;
import java.util.IdentityHashMap;
import org.apache.avro.Schema;

/** Compiles steps that pass over a value, checking only what finding its end requires. */
final class Skips {
  private final IdentityHashMap<Schema, Step> openRecords = new IdentityHashMap<>();

  private Skips() {}

  static Step of(Schema schema, String path) {
    return new Skips().skip(schema, path);
  }

  private Step skip(Schema schema, String path) {
    Target nowhere = Target.nowhere(path);
    switch (schema.getType()) {
      case NULL:
        return Step.of(Op.NULL, nowhere);
      case BOOLEAN:
        return Step.skipFixed(nowhere, 1);
      case FLOAT:
        return Step.skipFixed(nowhere, Float.BYTES);
      case DOUBLE:
        return Step.skipFixed(nowhere, Double.BYTES);
      case FIXED:
        return Step.skipFixed(nowhere, schema.getFixedSize());
      case STRING:
      case BYTES:
        return Step.of(Op.SKIP_BYTES, nowhere);
      case ARRAY:
        return items(nowhere, skip(schema.getElementType(), path));
      case MAP:
        return items(nowhere, Step.of(Op.SKIP_BYTES, nowhere), skip(schema.getValueType(), path));
      case UNION:
        return Step.union(
            nowhere, schema.getTypes().stream().map(type -> skip(type, path)).toArray(Step[]::new));
      case RECORD:
        return record(schema, nowhere);
      default:
        return Step.of(Op.SKIP_NUMBER, nowhere);
    }
  }

  private Step record(Schema schema, Target nowhere) {
    Step enclosing = openRecords.get(schema);
    if (enclosing != null) {
      return enclosing;
    }
    Step[] fields = new Step[schema.getFields().size()];
    Step record = Step.of(Op.SEQUENCE, nowhere, fields);
    openRecords.put(schema, record);
    for (Schema.Field field : schema.getFields()) {
      fields[field.pos()] = skip(field.schema(), AvroSchemas.child(nowhere.path, field.name()));
    }
    openRecords.remove(schema);
    return record;
  }

  private static Step items(Target nowhere, Step... item) {
    return Step.action(
        nowhere,
        (in, row) -> {
          for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count; i++) {
              Step.run(item, in, row);
            }
          }
        });
  }
}
