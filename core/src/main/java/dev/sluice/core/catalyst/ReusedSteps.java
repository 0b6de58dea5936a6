package dev.sluice.core.catalyst;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Iterator;
import java.util.function.UnaryOperator;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * A chain of RDDs that is built once, over a stand-in, and then run on any partition of other RDDs.
 * Each link must only map its one parent's partition, whatever that partition's number. Sent to
 * executors, where each task has its own copy.
 */
public final class ReusedSteps<T> implements Tasks.Step<T, T> {
  private static final long serialVersionUID = 1L;

  private final Inlet<T> inlet = new Inlet<>();
  private final JavaRDD<T> chain;
  private final Partition partition;

  public ReusedSteps(JavaSparkContext spark, UnaryOperator<JavaRDD<T>> build) {
    chain = build.apply(Tasks.map(spark.parallelize(Collections.singletonList(0), 1), inlet));
    partition = chain.partitions().get(0);
  }

  @Override
  public Iterator<T> apply(Iterator<T> items) {
    inlet.items = items;
    return chain.iterator(partition, TaskContext.get());
  }

  private static final class Inlet<T> implements Tasks.Step<Integer, T> {
    private static final long serialVersionUID = 1L;

    transient @Nullable Iterator<T> items;

    @Override
    public Iterator<T> apply(Iterator<Integer> standIn) {
      return requireNonNull(items);
    }
  }
}
