package dev.sluice.formats.avro;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Message;
import dev.sluice.core.MessageDecoder;
import dev.sluice.formats.cdc.ChangeRows;
import org.apache.avro.Schema;

/**
 * Decodes each change by its own writer's schema, since one topic may carry several tables, and
 * notices beside the changes.
 */
final class ChangeDecoder implements MessageDecoder {

  /** Reads the messages of one schema. */
  interface Program {
    Step[] steps();

    /** Appends the rows of the message that the steps have just read. */
    void emit(DecodedRows rows);
  }

  private final ChangeFeed feed;
  private final ChangeRows changes;
  private final AvroKey key;
  private final FrameReader<Program> frames;

  ChangeDecoder(ChangeFeed feed, int[] columns) {
    this.feed = feed;
    changes = new ChangeRows(feed.table, columns);
    key = new AvroKey(feed);
    frames = new FrameReader<>(feed.writers, FrameReader.VALUE_ID_HEADER, this::compile);
  }

  @Override
  public void decode(Message message, DecodedRows rows) {
    key.reset(message);
    byte[] value = message.value();
    if (value != null) {
      Program program = frames.open(value, message.headers());
      frames.read(program.steps(), Step.NO_ROW);
      program.emit(rows);
    } else if (feed.source.isTable() && (!feed.table.sharesTopic() || key.namesTable())) {
      changes.tombstone(key, rows);
    }
  }

  private Program compile(Schema writer) {
    if (GenericWrapper.isOne(writer) && !feed.isDebezium()) {
      return new GenericWrapper(feed, writer, this::compileChange);
    }
    return compileChange(writer);
  }

  private Program compileChange(Schema writer) {
    Schema message = AvroSchemas.withoutNull(writer);
    if (feed.rowOf(message) != null) {
      return new Envelope(feed, writer, changes, key);
    }
    if (!isNotice(message)) {
      throw new BadRecordException(feed.notAnEnvelope(message));
    }
    Step[] skip = {Skips.of(writer, "")};
    return new Program() {
      @Override
      public Step[] steps() {
        return skip;
      }

      @Override
      public void emit(DecodedRows rows) {}
    };
  }

  /** A heartbeat, a schema change, a transaction's boundary, or a message put in the log. */
  private static boolean isNotice(Schema message) {
    return message.getType() == Schema.Type.RECORD
        && (message.getField("ddl") != null
            || message.getName().matches("Heartbeat|TransactionMetadataValue|MessageValue"));
  }
}
