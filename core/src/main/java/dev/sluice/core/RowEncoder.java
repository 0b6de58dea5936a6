package dev.sluice.core;

import java.util.BitSet;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Turns rows into message values. One task uses it, from one thread. */
public interface RowEncoder {
  /**
   * Returns the value to send, or null for a tombstone. {@code absent} holds the row's ordinals
   * that were not sent; {@code timestamp} is the source record's time in epoch milliseconds.
   *
   * @throws BadRecordException if this format cannot carry the row
   */
  byte @Nullable [] encode(InternalRow row, Operation operation, BitSet absent, long timestamp);
}
