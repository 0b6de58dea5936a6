package dev.sluice.state;

import static java.util.Objects.requireNonNull;

import dev.sluice.conf.SourceConf;
import dev.sluice.conf.WatermarkConf;
import dev.sluice.core.Pulse;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Each partition's watermark as of one batch, and from those an operator's. Times are micros. */
public final class Watermarks {
  /** Before every event, and after. Both leave room for arithmetic. */
  public static final long NONE = Long.MIN_VALUE / 4;

  public static final long END = Long.MAX_VALUE / 4;

  private final Map<String, SourceConf> sources = new HashMap<>();
  private final Map<String, Map<Integer, Version.Mark>> marks = new TreeMap<>();
  private final Pulse pulse;
  private final boolean replays;

  Watermarks(List<SourceConf> confs, Version before, Pulse pulse, boolean replays) {
    this.replays = replays;
    this.pulse = pulse;
    // A partition that no batch has seen yet has been silent at least since the last batch.
    long since = before.time == 0 ? pulse.time() : before.time;
    for (SourceConf source : confs) {
      if (source.watermark().isPresent()) {
        String table = source.table();
        Map<Integer, Version.Mark> known = before.marks.getOrDefault(table, Collections.emptyMap());
        Map<Integer, Version.Mark> own = new TreeMap<>();
        for (int partition = 0; partition < pulse.partitions(table); partition++) {
          Version.Mark mark = known.getOrDefault(partition, new Version.Mark(NONE, since));
          long heard = pulse.isQuiet(table, partition) ? mark.heard : pulse.time();
          own.put(partition, new Version.Mark(mark.latest, heard));
        }
        sources.put(table, source);
        marks.put(table, own);
      }
    }
  }

  public static long micros(Duration duration) {
    return Math.min(END / 4, TimeUnit.MILLISECONDS.toMicros(duration.toMillis()));
  }

  public static String describe(long time) {
    return Instant.ofEpochMilli(Math.floorDiv(time, 1000L)).toString();
  }

  Map<String, Map<Integer, Version.Mark>> marks() {
    return marks;
  }

  /** Each partition's latest event time. */
  long[] latest(String source) {
    return marksOf(source).values().stream().mapToLong(mark -> mark.latest).toArray();
  }

  void observe(PartitionTime.Report report) {
    Version.Mark mark = requireNonNull(marksOf(report.source).get(report.partition));
    mark.latest = Math.max(mark.latest, report.latest);
    mark.heard = pulse.time();
  }

  /**
   * The least watermark of the partitions that are not idle, and of the earlier operators. When all
   * are idle it is the greatest: time never passes beyond what some record has shown.
   */
  long of(EventTime time, ToLongFunction<String> ofOperator) {
    if (pulse.isLast()) {
      return END;
    }
    if (time.isProcessingTime()) {
      return TimeUnit.MILLISECONDS.toMicros(pulse.time());
    }
    LongStream operators =
        time.operators.entrySet().stream()
            .mapToLong(earlier -> ofOperator.applyAsLong(earlier.getKey()) - earlier.getValue());
    return LongStream.concat(operators, active(time).mapToLong(Partition::watermark))
        .min()
        .orElseGet(() -> furthest(time));
  }

  /** Names a partition or an earlier operator that keeps this timer from firing. */
  Optional<String> holding(EventTime time, long due, ToLongFunction<String> ofOperator) {
    if (due > furthest(time)) {
      return Optional.empty();
    }
    Optional<String> partition =
        active(time)
            .min(Comparator.comparingLong(Partition::watermark))
            .filter(slowest -> slowest.watermark() < due)
            .map(Partition::toString);
    return partition.isPresent()
        ? partition
        : time.operators.entrySet().stream()
            .filter(earlier -> ofOperator.applyAsLong(earlier.getKey()) - earlier.getValue() < due)
            .findFirst()
            .map(earlier ->
                earlier.getKey() + ", whose results wait for later records of its own sources");
  }

  private long furthest(EventTime time) {
    return partitions(time).mapToLong(Partition::watermark).max().orElse(NONE);
  }

  private Stream<Partition> active(EventTime time) {
    return partitions(time).filter(partition -> !partition.isIdle());
  }

  private Stream<Partition> partitions(EventTime time) {
    return time.sources.stream()
        .flatMap(table ->
            marksOf(table).entrySet().stream()
                .map(entry -> new Partition(table, entry.getKey(), entry.getValue())));
  }

  private Map<Integer, Version.Mark> marksOf(String source) {
    return requireNonNull(marks.get(source));
  }

  private final class Partition {
    private final SourceConf source;
    private final WatermarkConf conf;
    private final int number;
    private final Version.Mark mark;

    Partition(String table, int number, Version.Mark mark) {
      this.source = requireNonNull(sources.get(table));
      this.conf = source.watermark().orElseThrow(IllegalStateException::new);
      this.number = number;
      this.mark = mark;
    }

    long watermark() {
      return mark.latest == NONE ? NONE : mark.latest - micros(conf.delay());
    }

    /** A replay runs faster than the clock, so it measures silence by the others' event time. */
    boolean isIdle() {
      if (replays) {
        long furthest =
            marks.values().stream()
                .flatMap(own -> own.values().stream())
                .mapToLong(other -> other.latest)
                .max()
                .orElse(NONE);
        return pulse.isQuiet(source.table(), number)
            && furthest - mark.latest >= micros(conf.idleAfter());
      }
      return pulse.time() - mark.heard >= conf.idleAfter().toMillis();
    }

    @Override
    public String toString() {
      return String.format(
          "%s:%s, %s%s",
          source.topic(),
          number,
          mark.latest == NONE
              ? "which has had no record"
              : "whose watermark is " + describe(watermark()),
          pulse.isQuiet(source.table(), number)
              ? "; it stops holding them once it has been silent for \"idleAfter\""
              : "");
    }
  }
}
