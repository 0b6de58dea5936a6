package dev.sluice.formats.avro;

import dev.sluice.formats.avro.Step.Op;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads chosen fields of one record of a change, each to its own position in a row, and skips the
 * rest. Choose the fields first, then take the {@link #step}.
 */
final class RecordReader {
  /** The place of a field that the record lacks. */
  static final int NOWHERE = -1;

  private final Schema record;
  private final String path;
  private final ZoneId zone;
  private final Step[] steps;
  private final StructField[] layout;
  private InternalRow row = new SpecificInternalRow(new StructType());
  private boolean isPresent;

  RecordReader(Schema record, String path, ZoneId zone) {
    this.record = record;
    this.path = path;
    this.zone = zone;
    steps =
        record.getFields().stream()
            .map(field -> Skips.of(field.schema(), AvroSchemas.child(path, field.name())))
            .toArray(Step[]::new);
    layout = new StructField[steps.length];
    Arrays.fill(layout, DataTypes.createStructField("skipped", DataTypes.StringType, true));
  }

  Schema record() {
    return record;
  }

  /** Returns the field's place in the row. */
  int read(Schema.Field field, Shape as) {
    Target target = Target.at(AvroSchemas.child(path, field.name()), field.pos());
    steps[field.pos()] = new Resolver(zone).resolve(field.schema(), as, target);
    layout[field.pos()] = DataTypes.createStructField(field.name(), as.type(), true);
    return field.pos();
  }

  /** Reads a string or an enum, if the record has one of that name. */
  int readText(String name) {
    Schema.Field field = record.getField(name);
    if (field == null) {
      return NOWHERE;
    }
    Shape shape = Shape.nested(field.schema());
    return shape.type().equals(DataTypes.StringType) ? read(field, shape) : NOWHERE;
  }

  /** A reader for the record that a field holds, to be given to {@link #attach}. */
  @Nullable RecordReader inner(String name) {
    Schema inner = AvroSchemas.recordIn(record, name);
    return inner == null ? null : new RecordReader(inner, name, zone);
  }

  void attach(RecordReader inner) {
    Schema.Field field = record.getField(inner.path);
    steps[field.pos()] = inner.step(field.schema());
  }

  /** {@code declared} is the record, or its union with null. */
  Step step(Schema declared) {
    row = new SpecificInternalRow(new StructType(layout));
    Target nowhere = Target.nowhere(path);
    Step present =
        Step.action(
            nowhere,
            (in, ignored) -> {
              isPresent = true;
              Step.run(steps, in, row);
            });
    Step missing = Step.action(nowhere, (in, ignored) -> isPresent = false);
    if (!declared.isUnion()) {
      return present;
    }
    return Step.of(
        Op.UNION,
        nowhere,
        declared.getTypes().stream()
            .map(branch -> branch.isNullable() ? missing : present)
            .toArray(Step[]::new));
  }

  /** Whether the last message had the record, rather than null. */
  boolean isPresent() {
    return isPresent;
  }

  InternalRow row() {
    return row;
  }

  /** Empty where there is none. */
  UTF8String text(int place) {
    return place == NOWHERE || !isPresent || row.isNullAt(place)
        ? UTF8String.EMPTY_UTF8
        : row.getUTF8String(place);
  }
}
