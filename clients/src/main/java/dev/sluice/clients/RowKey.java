package dev.sluice.clients;

import java.util.Arrays;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * An HBase row key as a map key, ordered as HBase orders rows. Its first sixteen bytes are kept in
 * the object, since following a reference to them is most of the cost of a large map or sort.
 */
public final class RowKey implements Comparable<RowKey> {
  private static final int INLINE_BYTES = 2 * Long.BYTES;

  private final byte[] bytes;
  private final int length;
  private final long first;
  private final long second;

  public RowKey(byte[] bytes) {
    this.bytes = bytes;
    this.length = bytes.length;
    this.first = word(bytes, 0);
    this.second = word(bytes, Long.BYTES);
  }

  /** Whether HBase allows a row with this key. */
  public static boolean isValid(byte[] bytes) {
    return bytes.length > 0 && bytes.length <= HConstants.MAX_ROW_LENGTH;
  }

  public byte[] bytes() {
    return bytes;
  }

  @Override
  public int compareTo(RowKey other) {
    if (first != other.first) {
      return Long.compareUnsigned(first, other.first);
    }
    return second != other.second
        ? Long.compareUnsigned(second, other.second)
        : Bytes.compareTo(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof RowKey)) {
      return false;
    }
    RowKey other = (RowKey) object;
    return first == other.first
        && second == other.second
        && length == other.length
        && (length <= INLINE_BYTES || Arrays.equals(bytes, other.bytes));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return Bytes.toStringBinary(bytes);
  }

  /** Eight bytes, big-endian, with zeros past the end. */
  private static long word(byte[] bytes, int from) {
    long word = 0;
    for (int i = from; i < from + Long.BYTES; i++) {
      word = word << Byte.SIZE | (i < bytes.length ? bytes[i] & 0xFF : 0);
    }
    return word;
  }
}
