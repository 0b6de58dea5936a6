package dev.sluice.clients;

import java.util.Arrays;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** An HBase row key as a map key, ordered as HBase orders rows. */
public final class RowKey implements Comparable<RowKey> {
  private final byte[] bytes;
  private final int hash;

  public RowKey(byte[] bytes) {
    this.bytes = bytes;
    this.hash = Arrays.hashCode(bytes);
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
    return Bytes.compareTo(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowKey && Arrays.equals(bytes, ((RowKey) other).bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return Bytes.toStringBinary(bytes);
  }
}
