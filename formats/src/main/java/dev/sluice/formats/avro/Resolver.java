package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.avro.Step.Op;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Compiles the steps that read a writer's bytes as a reader's columns. What cannot be resolved
 * becomes a step that fails, so only the records and columns that meet it are affected.
 */
final class Resolver {
  private final ZoneId zone;

  Resolver(ZoneId zone) {
    this.zone = zone.normalized();
  }

  Step resolve(Schema writer, Shape reader, Target target) {
    if (target.isEmpty()) {
      return Skips.of(writer, target.path);
    }
    if (writer.isUnion()) {
      return Step.union(
          target,
          writer.getTypes().stream()
              .map(branch -> resolve(branch, reader, target))
              .toArray(Step[]::new));
    }
    if (writer.getType() == Schema.Type.NULL) {
      return reader.declared.isNullable()
          ? Step.of(Op.NULL, target)
          : incompatible(writer, reader.declared, target);
    }
    if (reader.kind != Shape.Kind.CHOICE && !Matching.reads(writer, reader.schema)) {
      return incompatible(writer, reader.declared, target);
    }
    return value(writer, reader, target);
  }

  private Step value(Schema writer, Shape reader, Target target) {
    switch (reader.kind) {
      case RECORD:
      case CHOICE:
        return reader.isFlattened ? group(writer, reader, target) : struct(writer, reader, target);
      case ARRAY:
        return array(item(writer.getElementType(), reader, target), target);
      case MAP:
        return map(item(writer.getValueType(), reader, target), target);
      case RECURSION:
        return json(writer, reader.schema, target);
      default:
        return Leaves.of(writer, reader.schema, target, zone);
    }
  }

  static Step incompatible(Schema writer, Schema reader, Target target) {
    return Step.failure(
        target,
        String.format(
            "it was written as %s, which the job's schema cannot read as %s",
            AvroSchemas.describe(writer), AvroSchemas.describe(reader)));
  }

  private Step group(Schema writer, Shape reader, Target target) {
    if (reader.kind == Shape.Kind.RECORD) {
      return record(writer, reader, target);
    }
    int branch = Matching.branch(writer, AvroSchemas.valueBranches(reader.schema));
    if (branch < 0) {
      return incompatible(writer, reader.declared, target);
    }
    Step member = resolve(writer, reader.members.get(branch), target.member(reader, branch));
    return Step.of(Op.SEQUENCE, target, Step.of(Op.NULL, target), member);
  }

  private Step record(Schema writer, Shape reader, Target target) {
    List<Step> steps = new ArrayList<>();
    for (Schema.Field field : writer.getFields()) {
      steps.add(Skips.of(field.schema(), AvroSchemas.child(target.path, field.name())));
    }
    boolean[] taken = new boolean[steps.size()];
    for (Schema.Field field : reader.schema.getFields()) {
      Shape member = reader.members.get(field.pos());
      Target place = target.member(reader, field.pos());
      Schema.Field source = Matching.source(writer, reader.schema, field);
      if (source != null && !taken[source.pos()]) {
        taken[source.pos()] = true;
        steps.set(source.pos(), resolve(source.schema(), member, place));
      } else if (!place.isEmpty()) {
        steps.add(defaultOf(field, member, place));
      }
    }
    return Step.of(Op.SEQUENCE, target, steps.toArray(new Step[0]));
  }

  Step defaultOf(Schema.Field field, Shape shape, Target target) {
    byte[] encoded;
    try {
      encoded = JsonToAvro.defaultOf(field, zone);
    } catch (Misfit e) {
      return Step.failure(target, "the writer's schema lacks it, and " + e.getMessage());
    }
    Step[] steps = {resolve(field.schema(), shape, target)};
    AvroInput constant = new AvroInput();
    return Step.action(target, (in, row) -> Step.run(steps, constant.reset(encoded, 0), row));
  }

  private Step struct(Schema writer, Shape reader, Target target) {
    int size = reader.members.size();
    Step[] fields = {group(writer, reader, Target.whole(target.path, size))};
    return Step.action(
        target,
        (in, row) -> {
          InternalRow struct = new GenericInternalRow(size);
          Step.run(fields, in, struct);
          row.update(target.from, struct);
        });
  }

  private Step[] item(Schema writer, Shape collection, Target target) {
    return new Step[] {resolve(writer, collection.members.get(0), Target.whole(target.path, 1))};
  }

  private static Step array(Step[] item, Target target) {
    Object[] cell = new Object[1];
    InternalRow holder = new GenericInternalRow(cell);
    return Step.action(
        target,
        (in, row) -> {
          List<Object> items = new ArrayList<>();
          for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count; i++) {
              Step.run(item, in, holder);
              items.add(cell[0]);
            }
          }
          row.update(target.from, new GenericArrayData(items.toArray()));
        });
  }

  private static Step map(Step[] value, Target target) {
    Object[] cell = new Object[1];
    InternalRow holder = new GenericInternalRow(cell);
    return Step.action(
        target,
        (in, row) -> {
          Map<UTF8String, Object> entries = new LinkedHashMap<>();
          for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count; i++) {
              UTF8String key = in.readString();
              Step.run(value, in, holder);
              entries.put(key, cell[0]);
            }
          }
          row.update(
              target.from,
              new ArrayBasedMapData(
                  new GenericArrayData(entries.keySet().toArray()),
                  new GenericArrayData(entries.values().toArray())));
        });
  }

  /** Avro's own reader trusts lengths, so it gets only bytes that a skip has vetted. */
  private static Step json(Schema writer, Schema reader, Target target) {
    Step[] skip = {Skips.of(writer, target.path)};
    GenericDatumReader<Object> datums = new GenericDatumReader<>(writer, reader);
    return Step.action(
        target,
        (in, row) -> {
          int start = in.position();
          Step.run(skip, in, row);
          byte[] value = Arrays.copyOfRange(in.bytes(), start, in.position());
          try {
            Object datum = datums.read(null, DecoderFactory.get().binaryDecoder(value, null));
            row.update(target.from, UTF8String.fromString(datum.toString()));
          } catch (IOException | AvroRuntimeException | IndexOutOfBoundsException e) {
            throw new Misfit(String.valueOf(e.getMessage()));
          }
        });
  }
}
