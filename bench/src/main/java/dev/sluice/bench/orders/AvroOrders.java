package dev.sluice.bench.orders;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Orders and their changes as plain Avro, with every field optional. */
public final class AvroOrders {
  public static final Schema ORDER = orderSchema(Column.ALL);
  public static final Schema CHANGE =
      record(
          "Change",
          List.of(
              optional("op_type", Schema.create(Schema.Type.STRING)),
              optional("before", ORDER),
              optional("after", ORDER)));

  private AvroOrders() {}

  public static Schema orderSchema(List<Column> columns) {
    return record(
        "Order", columns.stream().map(c -> optional(c.label(), Schema.create(c.type()))).toList());
  }

  /** A reader's schema for changes, with only these columns of the after image. */
  public static Schema afterImageSchema(List<Column> columns) {
    return record("Change", List.of(optional("after", orderSchema(columns))));
  }

  public static byte[] encode(Order order) {
    return encode(fill(order));
  }

  public static byte[] encode(Change change) {
    GenericRecord record = new GenericData.Record(CHANGE);
    record.put("op_type", change.operation());
    record.put("before", image(change.before()));
    record.put("after", image(change.after()));
    return encode(record);
  }

  private static byte[] encode(GenericRecord record) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(320);
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    try {
      new GenericDatumWriter<GenericRecord>(record.getSchema()).write(record, encoder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static @Nullable GenericRecord image(@Nullable Order order) {
    return order == null ? null : fill(order);
  }

  private static GenericRecord fill(Order order) {
    GenericRecord record = new GenericData.Record(ORDER);
    Column.ALL.forEach(column -> record.put(column.label(), column.of(order)));
    return record;
  }

  private static Schema record(String name, List<Schema.Field> fields) {
    return Schema.createRecord(name, null, "bench", false, fields);
  }

  private static Schema.Field optional(String name, Schema type) {
    return new Schema.Field(name, Schema.createUnion(Schema.create(Schema.Type.NULL), type));
  }
}
