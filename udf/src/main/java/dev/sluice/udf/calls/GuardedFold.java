package dev.sluice.udf.calls;

import dev.sluice.core.catalyst.Fold;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A fold whose failures name its function. */
public final class GuardedFold implements Fold {
  private static final long serialVersionUID = 1L;

  private final Label label;
  private final Fold fold;
  private final DataType type;

  public GuardedFold(Label label, Fold fold, DataType type) {
    this.label = label;
    this.fold = fold;
    this.type = type;
  }

  Label label() {
    return label;
  }

  /** The result's. */
  DataType type() {
    return type;
  }

  @Override
  public Keeping keeping() {
    return fold.keeping();
  }

  @Override
  public StructType partialType() {
    return fold.partialType();
  }

  @Override
  public int version() {
    return guarded(fold::version);
  }

  @Override
  public Object create() {
    return guarded(fold::create);
  }

  @Override
  public void add(Object partial, @Nullable Object[] arguments) {
    try {
      fold.add(partial, arguments);
    } catch (Throwable e) {
      throw label.failure(e, arguments);
    }
  }

  @Override
  public void merge(Object partial, Object other) {
    try {
      fold.merge(partial, other);
    } catch (Throwable e) {
      throw label.failure(e);
    }
  }

  @Override
  public void subtract(Object partial, Object other) {
    try {
      fold.subtract(partial, other);
    } catch (Throwable e) {
      throw label.failure(e);
    }
  }

  @Override
  public @Nullable Object result(Object partial) {
    try {
      return fold.result(partial);
    } catch (Throwable e) {
      throw label.failure(e);
    }
  }

  @Override
  public InternalRow save(Object partial) {
    return guarded(() -> fold.save(partial));
  }

  @Override
  public Object load(InternalRow saved) {
    return guarded(() -> fold.load(saved));
  }

  private <T> T guarded(Supplier<T> step) {
    try {
      return step.get();
    } catch (Throwable e) {
      throw label.failure(e);
    }
  }

  @Override
  public String toString() {
    return label.name();
  }
}
