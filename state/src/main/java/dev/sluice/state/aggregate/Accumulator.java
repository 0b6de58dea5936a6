package dev.sluice.state.aggregate;

import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** One aggregate function's partial result for one group. Partials merge in any order. */
interface Accumulator {
  /** {@code weight} is 1, or -1 to take back a row that was added before. */
  void add(InternalRow row, int weight);

  /** Takes in what another wrote. */
  void merge(ByteReader in);

  void write(ByteWriter out);

  /** A Catalyst value. */
  @Nullable Object result();

  /** Moves what would make the partial large into entries of its own. */
  default void settle(Members members) {}

  /** Counts by value, kept beside a group's entry. */
  interface Members {
    /** Returns the count before. */
    long count(Bytes value, long change);
  }

  /** Sent to executors, where each task opens it once. */
  interface Factory extends Serializable {
    Supplier<Accumulator> open();
  }
}
