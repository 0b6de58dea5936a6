package dev.sluice.state;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.OutageException;
import dev.sluice.core.Attempt;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operator;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.state.store.Chain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/**
 * An operator with state. It shuffles messages to their keys' buckets, learns the watermark from
 * the scans that this has run, and then runs each bucket. Its rows must be read once, and to their
 * end.
 */
public final class KeyedOperator implements Operator {
  private final JobState state;
  private final Layout layout;
  private final List<KeyedInput> inputs;
  private final KeyedLogic logic;

  public KeyedOperator(JobState state, Layout layout, List<KeyedInput> inputs, KeyedLogic logic) {
    this.state = state;
    this.layout = layout;
    this.inputs = inputs;
    this.logic = logic;
  }

  public Layout layout() {
    return layout;
  }

  /** See {@link KeyedLogic#needsAllRecords}. */
  public boolean needsAllRecords() {
    return logic.needsAllRecords();
  }

  long reach() {
    return logic.reach();
  }

  List<EventTime> times() {
    List<EventTime> times = new ArrayList<>();
    inputs.forEach(input -> input.time.ifPresent(times::add));
    return times;
  }

  @Override
  public StructType schema() {
    return new StructType(
        Stream.of(logic.columns(), HiddenColumns.SCHEMA)
            .flatMap(part -> Arrays.stream(part.fields()))
            .toArray(StructField[]::new));
  }

  @Override
  public List<Operator> inputs() {
    return inputs.stream().map(input -> input.rows).collect(toList());
  }

  @Override
  public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> rows) {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    Step step = state.step();
    OperatorState stored = step.stored(layout.name);
    Frame frame = step.frame(layout.name, attempt);
    int buckets = stored.buckets.size();
    // On a cluster a bucket keeps its task, and so its executor, while other executors come and go.
    int tasks =
        spark.sc().isLocal() ? Math.min(buckets, Math.max(2, spark.defaultParallelism())) : buckets;
    JavaPairRDD<Integer, Parcel> sent =
        IntStream.range(0, inputs.size())
            .mapToObj(i -> send(rows.get(i), i, inputs.get(i), logic, frame, buckets))
            .reduce(JavaPairRDD::union)
            .orElseThrow(IllegalStateException::new);
    JavaPairRDD<Integer, Parcel> delivered = sent.partitionBy(new HashPartitioner(tasks));
    boolean hasInput = sent.getNumPartitions() > 0;
    if (hasInput && inputs.stream().anyMatch(input -> input.watermarked)) {
      runSenders(delivered);
    }
    long watermark = step.watermark(layout.name);
    if (!hasInput && stored.due() > watermark) {
      step.expect(layout.name, () -> stored.with(stored.layout, watermark, stored.buckets));
      return spark.emptyRDD();
    }
    BucketTask.Work work = new BucketTask.Work(logic, frame, watermark, state.data(), stored);
    step.expect(layout.name, () -> outcome(stored, work, tasks));
    return reduce(tasks(spark, stored, tasks), delivered, work);
  }

  private static JavaPairRDD<Integer, Parcel> send(
      JavaRDD<InternalRow> rows,
      int side,
      KeyedInput input,
      KeyedLogic logic,
      Frame frame,
      int buckets) {
    return rows.mapPartitionsToPair(partition -> {
      Outbox outbox = new Outbox(input, frame, buckets);
      return outbox.parcels(partition, logic.sender(side, outbox));
    });
  }

  private static void runSenders(JavaPairRDD<Integer, Parcel> delivered) {
    ShuffleDependency<?, ?, ?> shuffle =
        (ShuffleDependency<?, ?, ?>) delivered.rdd().dependencies().head();
    try {
      delivered.context().submitMapStage(shuffle).get();
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      ExceptionUtils.rethrow(e);
    }
  }

  /** Each task asks for the executor that ran it last. */
  @SuppressWarnings({"unchecked", "rawtypes"}) // Seq is another type in each Scala.
  private JavaRDD<BucketTask> tasks(JavaSparkContext spark, OperatorState stored, int count) {
    List<Tuple2<BucketTask, Object>> placed = new ArrayList<>();
    for (int task = 0; task < count; task++) {
      String executor = state.executors().get(stored.id + "/" + task);
      List<String> preferred =
          executor == null ? Collections.emptyList() : Collections.singletonList(executor);
      placed.add(new Tuple2<>(new BucketTask(task, count, stored.buckets), Seqs.of(preferred)));
    }
    return spark
        .sc()
        .makeRDD(
            (scala.collection.immutable.List) Seqs.of(placed),
            ClassTag$.MODULE$.apply(BucketTask.class))
        .toJavaRDD();
  }

  private static JavaRDD<InternalRow> reduce(
      JavaRDD<BucketTask> tasks, JavaPairRDD<Integer, Parcel> delivered, BucketTask.Work work) {
    return tasks.zipPartitions(delivered, (task, parcels) -> task.next().run(work, parcels));
  }

  private OperatorState outcome(OperatorState stored, BucketTask.Work work, int tasks) {
    List<Chain> chains = new ArrayList<>(stored.buckets);
    List<BucketTask.Report> reports = work.reports.value();
    // A task that Spark ran again may have read other rows than those that later operators saw.
    if (reports.size() != tasks
        || reports.stream().map(report -> report.task).distinct().count() != tasks) {
      throw new OutageException(
          "Spark did not run each task of " + layout.name + " exactly once", null);
    }
    for (BucketTask.Report report : reports) {
      report.chains.forEach(chains::set);
      state.executors().put(stored.id + "/" + report.task, report.executor);
    }
    return stored.with(stored.layout, work.watermark, chains);
  }
}
