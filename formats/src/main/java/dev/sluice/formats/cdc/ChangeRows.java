package dev.sluice.formats.cdc;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Operation;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Turns the images of a change into rows, with the meaning of a table or of events. Pass {@link
 * Image#NONE} for an image that the message lacks. The Kafka key is asked only for what the other
 * images lack, so it may be decoded lazily. For one thread.
 */
public final class ChangeRows {
  private static final UTF8String INSERTED = UTF8String.fromString("I");
  private static final UTF8String UPDATED = UTF8String.fromString("U");
  private static final UTF8String DELETED = UTF8String.fromString("D");

  private final ChangeTable table;
  private final int[] wanted;
  private final int width;
  private final boolean[] isKey;
  private final int[] unwantedKey;
  private final Keys keys;
  private final InternalRow unwanted;

  /** {@code wanted} is as given to {@code SourceFormat.decoder}: places in the table's schema. */
  public ChangeRows(ChangeTable table, int[] wanted) {
    this.table = table;
    this.wanted = wanted.clone();
    this.width = table.columns().size();
    this.isKey = new boolean[width];
    for (int column : table.key()) {
      isKey[column] = true;
    }
    this.unwantedKey =
        Arrays.stream(table.key())
            .filter(column -> Arrays.binarySearch(wanted, column) < 0)
            .toArray();
    this.keys = new Keys(table);
    this.unwanted = new SpecificInternalRow(table.columns());
  }

  /** The table's columns that images must provide, ascending: the wanted ones and the key. */
  public int[] needed() {
    return IntStream.concat(
            Arrays.stream(table.key()),
            Arrays.stream(wanted)
                .filter(place -> place != width)
                .map(place -> place < width ? place : place - width - 1))
        .distinct()
        .sorted()
        .toArray();
  }

  /** An insert or a snapshot row. */
  public void insert(Image after, Image kafkaKey, DecodedRows rows) {
    requireAfter(after);
    append(Operation.INSERT, after, Image.NONE, kafkaKey, rows);
    fillEvent(INSERTED, Image.NONE, rows);
  }

  public void update(Image before, Image after, Image kafkaKey, DecodedRows rows) {
    boolean moved = leaveOldKey(before, after, kafkaKey, rows);
    upsert(moved, before, after, kafkaKey, rows);
  }

  /** The updates of one statement. All old keys go before any row arrives, so keys may swap. */
  public void update(List<Image> befores, List<Image> afters, DecodedRows rows) {
    boolean[] moved = new boolean[afters.size()];
    for (int i = 0; i < moved.length; i++) {
      moved[i] = leaveOldKey(befores.get(i), afters.get(i), Image.NONE, rows);
    }
    for (int i = 0; i < moved.length; i++) {
      upsert(moved[i], befores.get(i), afters.get(i), Image.NONE, rows);
    }
  }

  public void delete(Image before, Image kafkaKey, DecodedRows rows) {
    remove(before, Image.NONE, kafkaKey, rows);
  }

  /** A message with no value. Among events it is passed over: the delete came just before it. */
  public void tombstone(Image kafkaKey, DecodedRows rows) {
    if (!table.readsEvents()) {
      keys.requireInTombstone(kafkaKey);
      delete(Image.NONE, kafkaKey, rows);
    }
  }

  public static BadRecordException truncated() {
    return new BadRecordException(
        "The table was truncated, and the change does not say which rows it held. Empty the"
            + " destination yourself, then skip this record.");
  }

  public static BadRecordException unknownOperation(String operation) {
    return new BadRecordException("Unknown operation " + operation + " in a change");
  }

  private void requireAfter(Image after) {
    if (after.equals(Image.NONE)) {
      throw new BadRecordException("The insert or update has no image of the new row");
    }
  }

  private boolean leaveOldKey(Image before, Image after, Image kafkaKey, DecodedRows rows) {
    requireAfter(after);
    boolean moved = keys.differ(before, after);
    if (moved) {
      remove(before, after, kafkaKey, rows);
    }
    return moved;
  }

  private void remove(Image before, Image after, Image kafkaKey, DecodedRows rows) {
    append(Operation.DELETE, before, after, kafkaKey, rows);
    fillEvent(DELETED, before, rows);
  }

  private void upsert(boolean moved, Image before, Image after, Image kafkaKey, DecodedRows rows) {
    Operation operation = moved ? Operation.INSERT : Operation.UPDATE;
    append(operation, after, before, kafkaKey, rows);
    fillEvent(moved ? INSERTED : UPDATED, moved ? Image.NONE : before, rows);
  }

  /** Appends the table's columns from {@code image}. {@code other} is the update's other image. */
  private void append(
      Operation operation, Image image, Image other, Image kafkaKey, DecodedRows rows) {
    InternalRow row = rows.add(table.readsEvents() ? Operation.EVENT : operation);
    BitSet absent = rows.absent(rows.size() - 1);
    boolean keyOnly = operation == Operation.DELETE && !table.readsEvents();
    for (int i = 0; i < wanted.length && wanted[i] < width; i++) {
      int column = wanted[i];
      if (isKey[column]) {
        keys.copy(column, image, other, kafkaKey, row, i);
      } else if (keyOnly) {
        row.setNullAt(i);
      } else if (image.has(column)) {
        image.copy(column, row, i);
      } else if (!fillUnsent(operation, image, other, column, row, i)) {
        absent.set(column);
      }
    }
    for (int column : unwantedKey) {
      keys.copy(column, image, other, kafkaKey, unwanted, column);
    }
  }

  /** Sets a column that the image lacks, and tells whether its value is known after all. */
  private boolean fillUnsent(
      Operation operation, Image image, Image other, int column, InternalRow row, int ordinal) {
    row.setNullAt(ordinal);
    boolean newRow = operation == Operation.INSERT && other.equals(Image.NONE);
    if (!image.withholds(column) && (newRow || table.hasFullUpdates())) {
      return true;
    }
    if (operation == Operation.INSERT && other.has(column)) {
      other.copy(column, row, ordinal);
      return true;
    }
    return false;
  }

  /** Fills {@code op_type} and {@code before.*} in the last row. */
  private void fillEvent(UTF8String operation, Image before, DecodedRows rows) {
    int last = rows.size() - 1;
    InternalRow row = rows.row(last);
    for (int i = wanted.length - 1; i >= 0 && wanted[i] >= width; i--) {
      int column = wanted[i] - width - 1;
      if (column < 0) {
        row.update(i, operation);
      } else if (before.has(column)) {
        before.copy(column, row, i);
      } else {
        row.setNullAt(i);
        rows.absent(last).set(wanted[i], !operation.equals(INSERTED));
      }
    }
  }
}
