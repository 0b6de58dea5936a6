package dev.sluice.core.catalyst;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A user's aggregate function, for certain argument types. Its partial results are objects of its
 * own, which it changes in place. Sent to executors, where each task has its own copy.
 */
public interface Fold extends Serializable {
  /** What a saved partial is good for. Each allows what the earlier ones do. */
  enum Keeping {
    /** Its layout is not ours, so it may cross a shuffle but not be stored. */
    WITHIN_BATCH,
    STORED,
    /** It can be subtracted from another, too. */
    REVERSIBLE
  }

  /** The expression that calls one. */
  interface Call {
    Fold fold();
  }

  Keeping keeping();

  /** The columns of a saved partial. */
  StructType partialType();

  /** Changes when the same columns come to mean something else. */
  int version();

  Object create();

  /** The arguments are Catalyst values, and are only read during the call. */
  void add(Object partial, @Nullable Object[] arguments);

  void merge(Object partial, Object other);

  /** Takes out the rows of {@code other}, which are all in {@code partial}. */
  void subtract(Object partial, Object other);

  /** A Catalyst value. */
  @Nullable Object result(Object partial);

  InternalRow save(Object partial);

  Object load(InternalRow saved);
}
