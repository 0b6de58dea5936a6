package dev.sluice.formats.cells;

/** Two's complement numbers of one to eight bytes, most significant first. */
final class BigEndian {
  private BigEndian() {}

  static byte[] bytes(long value, int length) {
    byte[] bytes = new byte[length];
    put(value, bytes, 0, length);
    return bytes;
  }

  static void put(long value, byte[] bytes, int offset, int length) {
    long rest = value;
    for (int i = offset + length - 1; i >= offset; i--) {
      bytes[i] = (byte) rest;
      rest >>= Byte.SIZE;
    }
  }

  static long get(byte[] bytes, int offset, int length) {
    long value = bytes[offset];
    for (int i = offset + 1; i < offset + length; i++) {
      value = (value << Byte.SIZE) | (bytes[i] & 0xFF);
    }
    return value;
  }
}
