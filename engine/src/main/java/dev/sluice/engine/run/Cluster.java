package dev.sluice.engine.run;

import dev.sluice.conf.SluiceException;
import java.util.UUID;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/** What one run needs to know of Spark, whose context it may share with others. */
final class Cluster {
  private static final String CONCURRENT_JOBS = "spark.streaming.concurrentJobs";

  private final SparkContext spark;
  private final String jobGroup = "sluice-" + UUID.randomUUID();

  Cluster(SparkContext spark) {
    SparkConf conf = spark.getConf();
    if (conf.getInt(CONCURRENT_JOBS, 1) > 1) {
      throw new SluiceException(
          String.format(
              "Cannot run with %s=%s: batches must be written in order. Remove that setting.",
              CONCURRENT_JOBS, conf.get(CONCURRENT_JOBS)));
    }
    this.spark = spark;
  }

  SparkContext context() {
    return spark;
  }

  /** The cores that a batch can keep busy: a partition is never split between tasks. */
  int coresFor(int partitions) {
    return Math.max(1, Math.min(partitions, spark.defaultParallelism()));
  }

  /** Counted, since executors come and go, and a standalone one takes all its worker's cores. */
  long heapPerCore() {
    if (spark.isLocal()) {
      return Runtime.getRuntime().maxMemory() / spark.defaultParallelism();
    }
    long executors = Math.max(1, spark.getExecutorMemoryStatus().size() - 1);
    return ((long) spark.executorMemory() << 20)
        / Math.max(1, spark.defaultParallelism() / executors);
  }

  /** Labels the Spark jobs that this thread starts from now on. */
  void describeWork(String description) {
    spark.setJobGroup(jobGroup, description, true);
  }

  void cancelWork() {
    if (!spark.isStopped()) {
      spark.cancelJobGroup(jobGroup);
    }
  }
}
