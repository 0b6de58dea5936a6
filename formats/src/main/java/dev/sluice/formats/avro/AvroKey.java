package dev.sluice.formats.avro;

import dev.sluice.conf.Framing;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Message;
import dev.sluice.core.PlainMessage;
import dev.sluice.formats.cdc.Image;
import dev.sluice.formats.cdc.JsonKafkaKeys;
import java.util.Collections;
import org.apache.avro.Schema;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** A change's Kafka key, in Avro or as JSON, decoded only if it is asked for. */
final class AvroKey implements Image {
  private final ChangeFeed feed;
  private final JsonKafkaKeys json;
  private final @Nullable FrameReader<Program> frames;
  private final boolean isPlainAvro;
  private Message message = PlainMessage.of(null, null);
  private @Nullable Image image;
  private @Nullable Program program;

  AvroKey(ChangeFeed feed) {
    this.feed = feed;
    json = new JsonKafkaKeys(feed.source, feed.table, feed.zone);
    boolean isFramed = feed.writers.framing() != Framing.PLAIN;
    isPlainAvro = !isFramed && feed.isDebezium() && !feed.writers.isTrial();
    WriterSchemas writers = isPlainAvro ? plainKeySchema() : isFramed ? feed.writers : null;
    frames =
        writers == null
            ? null
            : new FrameReader<>(writers, FrameReader.KEY_ID_HEADER, Program::new);
  }

  /** The order of several key columns cannot be inferred, and a wrong one deletes another row. */
  private @Nullable WriterSchemas plainKeySchema() {
    for (String text : feed.source.writerSchemas()) {
      if (AvroSchemas.parse(text).getName().equals("Key")) {
        return WriterSchemas.only(text);
      }
    }
    Schema row = feed.knownRow();
    Schema.Field field =
        row == null || feed.source.key().size() != 1
            ? null
            : AvroSchemas.field(row, feed.source.key().get(0));
    return field == null ? null : WriterSchemas.only(field.schema().toString());
  }

  void reset(Message next) {
    message = next;
    image = null;
  }

  /** Whether the key says that it belongs to the source's table. */
  boolean namesTable() {
    image();
    return program == null ? json.namesTable() : program.namesTable();
  }

  @Override
  public boolean has(int column) {
    return image().has(column);
  }

  @Override
  public void copy(int column, InternalRow row, int ordinal) {
    image().copy(column, row, ordinal);
  }

  private Image image() {
    if (image == null) {
      try {
        image = read(message.key());
      } catch (BadRecordException e) {
        throw new BadRecordException("In the Kafka key: " + e.getMessage());
      }
    }
    return image;
  }

  private Image read(byte @Nullable [] key) {
    program = null;
    if (key == null || !isAvro(key)) {
      return message.value() == null ? json.ofTombstone(key) : json.of(key);
    }
    if (frames == null) {
      throw new BadRecordException(
          "Its Avro schema is unknown. Add the schema of the record Key to writerSchemas.");
    }
    Program opened = frames.open(key, message.headers());
    frames.read(opened.steps, Step.NO_ROW);
    program = opened;
    return opened.columns.whole();
  }

  private boolean isAvro(byte[] key) {
    return isPlainAvro
        ? !FrameReader.looksLikeJson(key)
        : frames != null && frames.isFramed(key, message.headers());
  }

  private final class Program {
    final RecordReader reader;
    final AvroImage columns;
    final Step[] steps;
    final int physicalTable;

    Program(Schema writer) {
      reader = new RecordReader(asRecord(writer), "", feed.zone);
      columns = new AvroImage(feed, reader, feed.table.key());
      physicalTable = reader.readText("__dbz__physicalTableIdentifier");
      steps = new Step[] {reader.step(reader.record())};
    }

    /** A bare value has the same bytes as a record of that one field. */
    private Schema asRecord(Schema writer) {
      if (writer.getType() == Schema.Type.RECORD) {
        return writer;
      }
      String name = feed.source.key().size() == 1 ? feed.source.key().get(0) : "";
      Schema.Field field = new Schema.Field(name.matches("[A-Za-z_]\\w*") ? name : "_", writer);
      return Schema.createRecord("Key", null, null, false, Collections.singletonList(field));
    }

    boolean namesTable() {
      String physical = reader.text(physicalTable).toString();
      String name = physical.isEmpty() ? reader.record().getNamespace() : physical;
      return name != null && feed.table.isNamed("", "", name);
    }
  }
}
