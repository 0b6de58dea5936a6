package dev.sluice.state.store;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteWriter} wrote. The array never changes, so values may point into it. */
public final class ByteReader {
  private final byte[] buffer;
  private final int limit;
  private int position;

  public ByteReader(byte[] buffer) {
    this(buffer, 0, buffer.length);
  }

  private ByteReader(byte[] buffer, int position, int limit) {
    this.buffer = buffer;
    this.position = position;
    this.limit = limit;
  }

  /** Another reader of what is left. */
  public ByteReader fork() {
    return new ByteReader(buffer, position, limit);
  }

  public byte[] array() {
    return buffer;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  public boolean hasMore() {
    return position < limit;
  }

  /** A copy of what is left. */
  public byte[] toArray() {
    return Arrays.copyOfRange(buffer, position, limit);
  }

  /** Passes over some bytes, and returns where they start in {@link #array}. */
  public int skip(int bytes) {
    position += bytes;
    return position - bytes;
  }

  public byte readByte() {
    return buffer[position++];
  }

  public long readCount() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = buffer[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public long readNumber() {
    long folded = readCount();
    return (folded >>> 1) ^ -(folded & 1);
  }

  public long readSortable() {
    long value = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      value = (value << 8) | (buffer[position++] & 0xFF);
    }
    return value ^ Long.MIN_VALUE;
  }

  /** Reads the start of a field: its length, or -1 for null. */
  public int readLength() {
    return (int) readCount() - 1;
  }

  public @Nullable ByteReader readNullableField() {
    int length = readLength();
    return length < 0 ? null : new ByteReader(buffer, skip(length), position);
  }

  public ByteReader readField() {
    return requireNonNull(readNullableField());
  }
}
