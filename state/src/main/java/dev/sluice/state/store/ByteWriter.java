package dev.sluice.state.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing array in the encoding of stored state. {@link ByteReader} reads it back. */
public final class ByteWriter {
  private byte[] buffer = new byte[64];
  private int size;

  public ByteWriter clear() {
    size = 0;
    return this;
  }

  public int size() {
    return size;
  }

  /** Holds what was written in its first {@link #size} bytes, until the next write. */
  public byte[] array() {
    return buffer;
  }

  public byte[] toArray() {
    return Arrays.copyOf(buffer, size);
  }

  /** Makes room for the caller to fill, and returns where it starts in {@link #array}. */
  public int reserve(int bytes) {
    if (size + bytes > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(size + bytes, 2 * buffer.length));
    }
    size += bytes;
    return size - bytes;
  }

  public ByteWriter writeByte(int value) {
    int at = reserve(1);
    buffer[at] = (byte) value;
    return this;
  }

  /** Seven bits a byte, lowest first. */
  public ByteWriter writeCount(long value) {
    size = putCount(reserve(10), value);
    return this;
  }

  /** Short when near zero, on either side. */
  public ByteWriter writeNumber(long value) {
    return writeCount((value << 1) ^ (value >> 63));
  }

  /** Eight bytes that sort as the numbers do. */
  public ByteWriter writeSortable(long value) {
    int at = reserve(Long.BYTES);
    for (int i = 0; i < Long.BYTES; i++) {
      buffer[at + i] = (byte) ((value ^ Long.MIN_VALUE) >>> (56 - 8 * i));
    }
    return this;
  }

  public ByteWriter write(byte[] bytes, int offset, int length) {
    int at = reserve(length);
    System.arraycopy(bytes, offset, buffer, at, length);
    return this;
  }

  /** What the reader has left, which stays unread. */
  public ByteWriter write(ByteReader bytes) {
    return write(bytes.array(), bytes.position(), bytes.remaining());
  }

  /** A field is its length plus one and then its bytes, or zero for null. */
  public ByteWriter writeField(@Nullable ByteReader bytes) {
    return bytes == null ? writeNull() : writeCount(bytes.remaining() + 1L).write(bytes);
  }

  public ByteWriter writeNull() {
    return writeByte(0);
  }

  /** Starts a field whose length is not known yet. Pass the result to {@link #endField}. */
  public int beginField() {
    return reserve(1) + 1;
  }

  public void endField(int start) {
    int length = size - start;
    int longer = (31 - Integer.numberOfLeadingZeros(length + 1)) / 7;
    if (longer > 0) {
      reserve(longer);
      System.arraycopy(buffer, start, buffer, start + longer, length);
    }
    putCount(start - 1, length + 1L);
  }

  private int putCount(int position, long value) {
    int at = position;
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      buffer[at++] = (byte) (rest | 0x80);
    }
    buffer[at] = (byte) rest;
    return at + 1;
  }
}
