package dev.sluice.state.store;

import java.util.Arrays;

/** Bytes as the key of a map. */
public final class Bytes implements Comparable<Bytes> {
  private final byte[] array;
  private final int length;
  private final int hash;

  private Bytes(byte[] array, int length, int hash) {
    this.array = array;
    this.length = length;
    this.hash = hash;
  }

  public static Bytes of(byte[] array) {
    return new Bytes(array, array.length, hash(array, 0, array.length));
  }

  /** For a look-up: valid until the writer is used again, unless it is {@link #kept}. */
  public static Bytes viewOf(ByteWriter writer) {
    return new Bytes(writer.array(), writer.size(), hash(writer.array(), 0, writer.size()));
  }

  public Bytes kept() {
    return new Bytes(Arrays.copyOf(array, length), length, hash);
  }

  /** FNV-1a and MurmurHash3's last step. It decides a key's bucket, so it can never change. */
  static int hash(byte[] array, int from, int length) {
    int hash = 0x811C9DC5;
    for (int i = from; i < from + length; i++) {
      hash = (hash ^ (array[i] & 0xFF)) * 0x01000193;
    }
    hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
    hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
    return hash ^ (hash >>> 16);
  }

  public int bucket(int buckets) {
    return (int) ((Integer.toUnsignedLong(hash) * buckets) >>> 32);
  }

  /** Not to be modified. */
  public byte[] array() {
    return length == array.length ? array : Arrays.copyOf(array, length);
  }

  public ByteReader reader() {
    return new ByteReader(array());
  }

  public ByteWriter writeAsField(ByteWriter out) {
    return out.writeCount(length + 1L).write(array, 0, length);
  }

  @Override
  public int compareTo(Bytes other) {
    for (int i = 0; i < length && i < other.length; i++) {
      if (array[i] != other.array[i]) {
        return (array[i] & 0xFF) - (other.array[i] & 0xFF);
      }
    }
    return length - other.length;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Bytes && hash == ((Bytes) other).hash && compareTo((Bytes) other) == 0;
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
