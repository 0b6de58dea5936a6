package dev.sluice.state;

import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What a stateful operator does: where rows are read it turns them into messages for keys, and
 * where a key's bucket is kept it applies those to the key's entry. Sent to executors.
 */
public interface KeyedLogic extends Serializable {
  /** The result's columns, without the hidden ones. */
  StructType columns();

  /** How far beyond an input row's time the times of its results may lie. */
  default long reach() {
    return 0;
  }

  /** Whether its results are right only if it has seen its sources from their beginning. */
  default boolean needsAllRecords() {
    return false;
  }

  Sender sender(int input, Outbox outbox);

  Reducer reducer(Reduction reduction);

  /** One task's reader of one input. */
  interface Sender {
    /** The row is valid only during the call. Throws {@link BadRecordException} to reject it. */
    void send(InternalRow row);

    /** Sends whatever was held back. */
    default void finish() {}
  }

  /** One bucket's writer. */
  interface Reducer {
    /**
     * Applies the messages, which may be none, closes what the watermark has passed, and writes the
     * entry's new value to {@code next}; writing nothing deletes it. Each task's messages are in
     * order.
     *
     * @return the watermark at which to be called again, or {@link Timers#NEVER}
     */
    long reduce(Bytes key, @Nullable ByteReader stored, List<ByteReader> messages, ByteWriter next);

    default void finish() {}
  }
}
