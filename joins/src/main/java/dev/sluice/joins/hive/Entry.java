package dev.sluice.joins.hive;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * A movable view of one entry of a page. A page is a byte array of entries laid end to end: a link,
 * the sizes of a key and a value, and those two rows.
 */
final class Entry {
  private static final int KEY_SIZE = Long.BYTES;
  private static final int VALUE_SIZE = KEY_SIZE + Integer.BYTES;
  private static final int HEADER_BYTES = VALUE_SIZE + Integer.BYTES;

  /** Only hashed and compared, which takes no count of columns. */
  private final UnsafeRow key = new UnsafeRow(0);

  private final UnsafeRow value;
  private byte[] page = new byte[0];
  private int position;

  Entry(int valueColumns) {
    this.value = new UnsafeRow(valueColumns);
  }

  static int sizeOf(UnsafeRow key, UnsafeRow value) {
    return HEADER_BYTES + key.getSizeInBytes() + value.getSizeInBytes();
  }

  static void write(byte[] page, int position, long link, UnsafeRow key, UnsafeRow value) {
    long address = (long) Platform.BYTE_ARRAY_OFFSET + position;
    Platform.putLong(page, address, link);
    Platform.putInt(page, address + KEY_SIZE, key.getSizeInBytes());
    Platform.putInt(page, address + VALUE_SIZE, value.getSizeInBytes());
    key.writeToMemory(page, address + HEADER_BYTES);
    value.writeToMemory(page, address + HEADER_BYTES + key.getSizeInBytes());
  }

  Entry moveTo(byte[] newPage, int newPosition) {
    page = newPage;
    position = newPosition;
    return this;
  }

  /** Moves this view over the entries of pages, none of which is empty, and gives their values. */
  Iterator<InternalRow> values(Iterator<byte[]> pages) {
    return new Iterator<InternalRow>() {
      private int next = page.length;

      @Override
      public boolean hasNext() {
        return next < page.length || pages.hasNext();
      }

      @Override
      public InternalRow next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        if (next < page.length) {
          moveTo(page, next);
        } else {
          moveTo(pages.next(), 0);
        }
        next = position + size();
        return value();
      }
    };
  }

  /** In an index, the next entry of its bucket. In a stream's page, the row's place. */
  long link() {
    return Platform.getLong(page, address());
  }

  void linkTo(long link) {
    Platform.putLong(page, address(), link);
  }

  UnsafeRow key() {
    key.pointTo(page, address() + HEADER_BYTES, sizeAt(KEY_SIZE));
    return key;
  }

  UnsafeRow value() {
    value.pointTo(page, address() + HEADER_BYTES + sizeAt(KEY_SIZE), sizeAt(VALUE_SIZE));
    return value;
  }

  int size() {
    return HEADER_BYTES + sizeAt(KEY_SIZE) + sizeAt(VALUE_SIZE);
  }

  private int sizeAt(int field) {
    return Platform.getInt(page, address() + field);
  }

  private long address() {
    return (long) Platform.BYTE_ARRAY_OFFSET + position;
  }
}
