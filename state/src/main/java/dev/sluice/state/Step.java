package dev.sluice.state;

import static java.util.Objects.requireNonNull;

import dev.sluice.conf.Job;
import dev.sluice.conf.WatermarkConf;
import dev.sluice.core.Attempt;
import dev.sluice.core.Pulse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** One attempt's way from one version of a job's state to the next. On the driver. */
public final class Step {
  private final Version before;
  private final Adoption adoption;
  private final Map<String, KeyedOperator> operators;
  private final Pulse pulse;
  private final Watermarks watermarks;
  private final @Nullable Map<String, Long> unseenUpTo;
  private final List<CollectionAccumulator<PartitionTime.Report>> scans = new ArrayList<>();
  private final Map<String, Supplier<OperatorState>> outcomes = new HashMap<>();

  /** In a replay, {@code unseenUpTo} has each source's latest event time before the start. */
  Step(
      Job job,
      Version before,
      Adoption adoption,
      Map<String, KeyedOperator> operators,
      Pulse pulse,
      @Nullable Map<String, Long> unseenUpTo) {
    this.before = before;
    this.adoption = adoption;
    this.operators = operators;
    this.pulse = pulse;
    this.watermarks = new Watermarks(job.sources(), before, pulse, unseenUpTo != null);
    this.unseenUpTo = unseenUpTo;
  }

  /** What the scan of a source with a watermark starts from, and reports to. */
  public PartitionTime.Start scan(String source, WatermarkConf conf) {
    CollectionAccumulator<PartitionTime.Report> reports =
        SparkContext.getOrCreate().collectionAccumulator();
    scans.add(reports);
    return new PartitionTime.Start(
        source, Watermarks.micros(conf.delay()), watermarks.latest(source), reports);
  }

  /** As far as the scans that have ended so far have moved them. */
  Watermarks watermarks() {
    scans.forEach(reports -> reports.value().forEach(watermarks::observe));
    return watermarks;
  }

  OperatorState stored(String operator) {
    return adoption.state(operator);
  }

  Frame frame(String operator, Attempt attempt) {
    return new Frame(
        attempt,
        adoption.slots(operator),
        stored(operator).watermark,
        unseenUpTo == null ? Frame.LIVE : unseenUpTo(operator, unseenUpTo));
  }

  /** The operator's watermark after this batch. Ask only once its inputs have been read. */
  long watermark(String operator) {
    List<EventTime> times = requireNonNull(operators.get(operator)).times();
    Watermarks now = watermarks();
    Optional<EventTime> events =
        times.stream().filter(time -> !time.isProcessingTime()).reduce(EventTime::and);
    long reached =
        Stream.concat(
                times.stream().filter(EventTime::isProcessingTime),
                events.map(Stream::of).orElseGet(Stream::empty))
            .mapToLong(time -> now.of(time, this::watermark))
            .min()
            .orElse(Watermarks.NONE);
    return Math.max(stored(operator).watermark, reached);
  }

  /** The event time up to which a replay may lack some of the operator's input. */
  private long unseenUpTo(String operator, Map<String, Long> bySource) {
    long latest = Watermarks.NONE;
    for (EventTime time : requireNonNull(operators.get(operator)).times()) {
      for (String source : time.sources) {
        latest = Math.max(latest, bySource.getOrDefault(source, Watermarks.NONE));
      }
      for (String earlier : time.operators.keySet()) {
        long reach = requireNonNull(operators.get(earlier)).reach();
        latest = Math.max(latest, unseenUpTo(earlier, bySource) + reach);
      }
    }
    return latest;
  }

  boolean closesSomething() {
    return operators.keySet().stream().anyMatch(name -> stored(name).due() <= watermark(name));
  }

  /** {@code outcome} is asked once all of the attempt's tasks have ended. */
  void expect(String operator, Supplier<OperatorState> outcome) {
    outcomes.put(operator, outcome);
  }

  Version result() {
    Version next = new Version();
    next.time = pulse.time();
    next.marks.putAll(before.marks);
    next.marks.putAll(watermarks().marks());
    for (String operator : operators.keySet()) {
      next.operators.add(requireNonNull(outcomes.get(operator), operator).get());
    }
    return next;
  }

  void reportHolders(Version result, Holders holders) {
    for (OperatorState state : result.operators) {
      requireNonNull(operators.get(state.layout.name)).times().stream()
          .reduce(EventTime::and)
          .flatMap(time -> watermarks.holding(time, state.due(), this::watermark))
          .ifPresent(partition -> holders.report(state.layout.name, partition, pulse.time()));
    }
  }
}
