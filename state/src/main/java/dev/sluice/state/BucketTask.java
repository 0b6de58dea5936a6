package dev.sluice.state;

import dev.sluice.state.store.Bucket;
import dev.sluice.state.store.BucketPlace;
import dev.sluice.state.store.Chain;
import dev.sluice.state.store.StateFiles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One task's share of an operator's buckets in one attempt. Sent to executors. */
final class BucketTask implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int number;
  private final Map<Integer, Chain> chains = new TreeMap<>();

  /** A task has the buckets that Spark's hash partitioner sends to it. */
  BucketTask(int number, int tasks, List<Chain> all) {
    this.number = number;
    for (int bucket = number; bucket < all.size(); bucket += tasks) {
      chains.put(bucket, all.get(bucket));
    }
  }

  Iterator<InternalRow> run(Work work, Iterator<Tuple2<Integer, Parcel>> delivered) {
    Map<Integer, List<Parcel>> parcels = new HashMap<>();
    delivered.forEachRemaining(parcel ->
        parcels.computeIfAbsent(parcel._1(), bucket -> new ArrayList<>()).add(parcel._2()));
    Results results = new Results(work.logic.columns().size(), work.frame.attempt().batch().time());
    Run run = new Run(work, parcels, results);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> run.abandon());
    return run;
  }

  /** What all tasks of the operator share. */
  static final class Work implements Serializable {
    private static final long serialVersionUID = 1L;

    final KeyedLogic logic;
    final Frame frame;
    final long watermark;
    final StateFiles files;
    final String operator;
    final int buckets;
    final CollectionAccumulator<Report> reports =
        SparkContext.getOrCreate().collectionAccumulator();

    Work(KeyedLogic logic, Frame frame, long watermark, StateFiles files, OperatorState state) {
      this.logic = logic;
      this.frame = frame;
      this.watermark = watermark;
      this.files = files;
      this.operator = state.id;
      this.buckets = state.buckets.size();
    }
  }

  /** What a task tells the driver: its buckets' new files, and where their working copies are. */
  static final class Report implements Serializable {
    private static final long serialVersionUID = 1L;

    final int task;
    final Map<Integer, Chain> chains = new HashMap<>();
    final String executor;

    Report(int task) {
      BlockManagerId here = SparkEnv.get().blockManager().blockManagerId();
      this.task = task;
      this.executor = "executor_" + here.host() + "_" + here.executorId();
    }
  }

  private final class Run extends Steps<InternalRow> {
    private final Work work;
    private final Map<Integer, List<Parcel>> parcels;
    private final Results results;
    private final Report report = new Report(number);
    private final Iterator<Map.Entry<Integer, Chain>> waiting = chains.entrySet().iterator();
    private @Nullable Bucket bucket;
    private BooleanSupplier current = () -> false;

    Run(Work work, Map<Integer, List<Parcel>> parcels, Results results) {
      super(results.rows);
      this.work = work;
      this.parcels = parcels;
      this.results = results;
    }

    @Override
    boolean step() {
      if (current.getAsBoolean()) {
        return true;
      }
      while (waiting.hasNext()) {
        Map.Entry<Integer, Chain> next = waiting.next();
        List<Parcel> own = parcels.remove(next.getKey());
        if (own != null || next.getValue().due <= work.watermark) {
          begin(next.getKey(), next.getValue(), own == null ? new ArrayList<>() : own);
          return true;
        }
      }
      work.reports.add(report);
      return false;
    }

    private void begin(int index, Chain chain, List<Parcel> own) {
      BucketPlace place = new BucketPlace(work.files, work.operator, index, work.buckets);
      bucket = Bucket.open(place, work.frame.attempt().batch().number(), chain);
      Reduction reduction = new Reduction(work.frame, work.watermark, bucket, own, results);
      KeyedLogic.Reducer reducer = work.logic.reducer(reduction);
      current =
          () -> {
            boolean more = reduction.step(reducer);
            if (!more) {
              reducer.finish();
              report.chains.put(index, reduction.finish());
            }
            return more;
          };
    }

    void abandon() {
      if (bucket != null) {
        bucket.close();
      }
    }
  }
}
