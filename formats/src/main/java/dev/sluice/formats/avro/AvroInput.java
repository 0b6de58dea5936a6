package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;

/** A cursor over Avro's binary encoding that believes no length or count the bytes cannot hold. */
final class AvroInput {
  static final int MAX_DEPTH = 500;

  /** Items such as nulls take no bytes, so the message's length alone does not bound them. */
  static final int MAX_EMPTY_ITEMS = 10_000;

  private byte[] bytes = {};
  private int position;
  private int depth;
  private long itemsLeft;

  AvroInput reset(byte[] message, int start) {
    bytes = message;
    position = start;
    depth = 0;
    itemsLeft = (long) message.length + MAX_EMPTY_ITEMS;
    return this;
  }

  byte[] bytes() {
    return bytes;
  }

  int position() {
    return position;
  }

  int remaining() {
    return bytes.length - position;
  }

  void enter() {
    if (++depth > MAX_DEPTH) {
      throw new Misfit("values are nested more than " + MAX_DEPTH + " levels deep");
    }
  }

  void leave() {
    depth--;
  }

  boolean readBoolean() {
    int value = readByte();
    if ((value & ~1) != 0) {
      throw new Misfit("byte " + value + " is not a boolean");
    }
    return value == 1;
  }

  int readInt() {
    long value = readLong();
    if ((int) value != value) {
      throw new Misfit(value + " does not fit an int");
    }
    return (int) value;
  }

  long readLong() {
    int first = readByte();
    long zigzag = first >= 0 ? first : readLongTail(first);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private long readLongTail(int first) {
    long value = first & 0x7f;
    for (int shift = 7; shift < 63; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
    int last = readByte();
    if ((last & ~1) != 0) {
      throw new Misfit("a number is longer than 64 bits");
    }
    return value | (long) last << 63;
  }

  float readFloat() {
    return Float.intBitsToFloat(readLittleEndianInt());
  }

  double readDouble() {
    return Double.longBitsToDouble(readLittleEndianLong());
  }

  int readLittleEndianInt() {
    int at = take(4);
    return (bytes[at] & 0xff)
        | (bytes[at + 1] & 0xff) << 8
        | (bytes[at + 2] & 0xff) << 16
        | bytes[at + 3] << 24;
  }

  long readLittleEndianLong() {
    return (readLittleEndianInt() & 0xffffffffL) | (long) readLittleEndianInt() << 32;
  }

  /** The string points into the message. */
  UTF8String readString() {
    int length = readLength();
    return UTF8String.fromBytes(bytes, take(length), length);
  }

  byte[] readBytes(int length) {
    int at = take(length);
    return Arrays.copyOfRange(bytes, at, at + length);
  }

  int readLength() {
    long length = readLong();
    if (length < 0 || length > remaining()) {
      throw falseLength(length);
    }
    return (int) length;
  }

  /** Reads the number of a union's branch or an enum's symbol. */
  int readChoice(int choices) {
    long choice = readLong();
    if (choice < 0 || choice >= choices) {
      throw new Misfit("branch or symbol " + choice + " is not one of the schema's " + choices);
    }
    return (int) choice;
  }

  /** The number of items in the next block of an array or map; 0 ends it. */
  int readItemCount() {
    long count = readLong();
    if (count < 0) {
      count = -count;
      readLength();
    }
    if (count < 0 || count > itemsLeft) {
      throw new Misfit("it claims " + count + " items, more than the message can hold");
    }
    itemsLeft -= count;
    return (int) count;
  }

  /** Passes over {@code length} bytes, and returns where they start. */
  int take(int length) {
    if (length > remaining()) {
      throw endsEarly();
    }
    int start = position;
    position = start + length;
    return start;
  }

  private int readByte() {
    if (position >= bytes.length) {
      throw endsEarly();
    }
    return bytes[position++];
  }

  private Misfit falseLength(long length) {
    return new Misfit("it claims " + length + " bytes, but " + remaining() + " are left");
  }

  private static Misfit endsEarly() {
    return new Misfit("the message ends too early");
  }
}
