package dev.sluice.engine.run;

import dev.sluice.conf.SluiceException;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Partition;
import dev.sluice.offsets.Snapshot;
import dev.sluice.offsets.Topic;
import dev.sluice.offsets.TopicLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.spark.Dependency;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.kafka010.HasOffsetRanges;
import org.apache.spark.streaming.kafka010.KafkaUtils;
import org.apache.spark.streaming.kafka010.LocationStrategies;
import org.apache.spark.streaming.kafka010.OffsetRange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.Iterator;

/**
 * A direct stream per source, joined into one output operation. Each tick says how far the topics
 * reach, and the batch loop reads up to there from its own last commit.
 */
@SuppressWarnings("deprecation") // DStreams are deprecated since Spark 3.4, and still ship in 4.1.
final class Ticks implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Ticks.class);
  private static final Duration MOST_SILENCE = Duration.ofMinutes(10);

  private final RunContext run;
  private final Duration interval;
  private final List<LogEnds> consumers = new ArrayList<>();
  private org.apache.spark.streaming.api.java.@Nullable JavaStreamingContext streaming;
  private boolean closed;

  Ticks(RunContext run) {
    this.run = run;
    this.interval = run.job.batch().interval();
  }

  synchronized void start(BatchLoop loop) {
    if (closed) {
      return;
    }
    // With this on, Spark would read every batch once more, under a group of its own, to count it.
    run.cluster.context().conf().set("spark.streaming.kafka.allowNonConsecutiveOffsets", "false");
    // The loop sizes its own batches. A limit here would only make the Streaming tab lie.
    run.cluster.context().conf().set("spark.streaming.backpressure.enabled", "false");
    run.cluster.context().conf().set("spark.streaming.kafka.maxRatePerPartition", "0");
    streaming =
        new org.apache.spark.streaming.api.java.JavaStreamingContext(
            JavaSparkContext.fromSparkContext(run.cluster.context()),
            Durations.milliseconds(interval.toMillis()));
    JavaDStream<ConsumerRecord<byte[], byte[]>> all = null;
    for (Map.Entry<String, TopicLog> source : run.logs.byTable().entrySet()) {
      Offsets start = loop.position().in(loop.snapshot().topicOf(source.getKey()));
      LogEnds consumer = new LogEnds(source.getValue(), interval.dividedBy(10), start);
      consumers.add(consumer);
      JavaDStream<ConsumerRecord<byte[], byte[]>> stream =
          KafkaUtils.createDirectStream(streaming, LocationStrategies.PreferConsistent(), consumer);
      all = all == null ? stream : all.union(stream);
    }
    Objects.requireNonNull(all)
        .foreachRDD((tick, time) -> {
          try {
            List<OffsetRange[]> ranges = new ArrayList<>();
            collectRanges(tick.rdd(), ranges);
            Function<Snapshot, Offsets> goal = snapshot -> reach(ranges, snapshot);
            // Behind slow batches ticks would queue without end, if each ran a batch of its
            // own.
            boolean isOld = System.currentTimeMillis() - time.milliseconds() > interval.toMillis();
            if (!isOld || !loop.hasReached(goal)) {
              loop.advance(goal);
            }
          } catch (Throwable failure) {
            run.ending.fail(failure);
          }
        });
    streaming.start();
    if (run.cluster.context().uiWebUrl().isDefined()) {
      LOG.info("Spark's UI is at {}", run.cluster.context().uiWebUrl().get());
    }
  }

  /** Each stream's ranges, in the order in which the streams were joined. */
  private static void collectRanges(RDD<?> rdd, List<OffsetRange[]> ranges) {
    if (rdd instanceof HasOffsetRanges) {
      ranges.add(((HasOffsetRanges) rdd).offsetRanges());
      return;
    }
    for (Iterator<Dependency<?>> parents = rdd.dependencies().iterator(); parents.hasNext(); ) {
      collectRanges(parents.next().rdd(), ranges);
    }
  }

  private Offsets reach(List<OffsetRange[]> ranges, Snapshot snapshot) {
    Map<Partition, Long> reach = new HashMap<>();
    int stream = 0;
    for (String table : run.logs.byTable().keySet()) {
      Topic topic = snapshot.topicOf(table);
      for (OffsetRange range : ranges.get(stream++)) {
        reach.put(topic.partition(range.partition()), range.untilOffset());
      }
    }
    return Offsets.of(reach);
  }

  /** Throws if ticks have ceased. Spark reports some of the causes, and dies of others silently. */
  synchronized void check() throws InterruptedException {
    if (streaming == null || closed) {
      return;
    }
    Duration allowed = interval.multipliedBy(2).plus(MOST_SILENCE);
    if (streaming.awaitTerminationOrTimeout(0)
        || run.cluster.context().isStopped()
        || consumers.stream().anyMatch(consumer -> consumer.silence().compareTo(allowed) > 0)) {
      throw new SluiceException(
          "Spark has stopped scheduling batches; its own log says why. Nothing is lost: run the job"
              + " again.");
    }
  }

  /** Leaves the Spark context running. */
  @Override
  public synchronized void close() {
    closed = true;
    if (streaming != null) {
      streaming.stop(false, false);
    }
  }
}
