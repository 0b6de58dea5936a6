package dev.sluice.formats.avro;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.formats.cdc.ChangeRows;
import dev.sluice.formats.cdc.Image;
import org.apache.avro.Schema;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads the changes that one schema wrote, with two images or in GoldenGate's flat row form. */
final class Envelope implements ChangeDecoder.Program {
  private final ChangeFeed feed;
  private final ChangeRows changes;
  private final Image key;
  private final RecordReader message;
  private final RecordReader origin;
  private final int operation;
  private final int[] tableName;
  private final @Nullable AvroImage before;
  private final AvroImage after;
  private final boolean isRowForm;
  private final boolean isDebezium;
  private final boolean updatesAreUnclear;
  private final Step[] steps;

  Envelope(ChangeFeed feed, Schema writer, ChangeRows changes, Image key) {
    this.feed = feed;
    this.changes = changes;
    this.key = key;
    isDebezium = feed.isDebezium();
    message = new RecordReader(AvroSchemas.withoutNull(writer), "", feed.zone);
    operation = message.readText(feed.operationField());
    AvroImage nested = image("after");
    isRowForm = nested == null;
    after = nested == null ? new AvroImage(feed, message, changes.needed()) : nested;
    before = isRowForm ? null : image("before");
    updatesAreUnclear = feed.needsUpdatesSetting(after.record());

    RecordReader source = isDebezium && feed.table.sharesTopic() ? message.inner("source") : null;
    origin = source == null ? message : source;
    tableName =
        source == null
            ? new int[] {RecordReader.NOWHERE, RecordReader.NOWHERE, message.readText("table")}
            : new int[] {
              source.readText("db"), source.readText("schema"), source.readText("table")
            };
    if (source != null) {
      message.attach(source);
    }
    steps = new Step[] {message.step(writer)};
  }

  private @Nullable AvroImage image(String name) {
    RecordReader reader = message.inner(name);
    if (reader == null) {
      return null;
    }
    AvroImage image = new AvroImage(feed, reader, changes.needed());
    message.attach(reader);
    return image;
  }

  @Override
  public Step[] steps() {
    return steps;
  }

  @Override
  public void emit(DecodedRows rows) {
    if (!message.isPresent()) {
      changes.tombstone(key, rows);
    } else if (!feed.table.sharesTopic() || feed.table.isNamed(name(0), name(1), name(2))) {
      emit(message.text(operation), rows);
    }
  }

  private String name(int part) {
    return origin.text(tableName[part]).toString();
  }

  private void emit(UTF8String op, DecodedRows rows) {
    switch (meaning(op)) {
      case 'i':
        changes.insert(after.whole(), key, rows);
        break;
      case 'u':
        if (updatesAreUnclear) {
          throw new BadRecordException(ChangeFeed.UPDATES_UNKNOWN);
        }
        changes.update(
            before == null ? Image.NONE : before.ofUpdate(), after.ofUpdate(), key, rows);
        break;
      case 'd':
        AvroImage gone = isRowForm ? after : before;
        changes.delete(gone == null ? Image.NONE : gone.whole(), key, rows);
        break;
      case 't':
        throw ChangeRows.truncated();
      case 'm':
        break;
      default:
        throw ChangeRows.unknownOperation("'" + op.substring(0, 20) + "'");
    }
  }

  /** GoldenGate's letter for the operation, or m for Debezium's messages, which carry no row. */
  private char meaning(UTF8String op) {
    char letter = op.numBytes() == 1 ? Character.toLowerCase((char) op.getBytes()[0]) : '?';
    switch (letter) {
      case 'c':
      case 'r':
        return isDebezium ? 'i' : '?';
      case 'i':
        return isDebezium ? '?' : 'i';
      case 'm':
        return isDebezium ? 'm' : '?';
      default:
        return letter;
    }
  }
}
