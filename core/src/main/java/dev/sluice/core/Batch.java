package dev.sluice.core;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One attempt at one batch. Sent to executors. */
public final class Batch implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long number;
  private final long firstStamp;
  private final int stamps;
  private final Map<String, List<MessageRange>> ranges;
  private final Pulse pulse;

  /** {@code ranges} holds each source's non-empty ranges, under its table name. */
  public Batch(long number, long firstStamp, int stamps, Map<String, List<MessageRange>> ranges) {
    this(number, firstStamp, stamps, ranges, Pulse.at(firstStamp));
  }

  private Batch(
      long number,
      long firstStamp,
      int stamps,
      Map<String, List<MessageRange>> ranges,
      Pulse pulse) {
    this.pulse = pulse;
    this.number = number;
    this.firstStamp = firstStamp;
    this.stamps = stamps;
    this.ranges = ranges;
  }

  /** The same for every attempt at this batch. */
  public long number() {
    return number;
  }

  /** The first cell timestamp reserved for this attempt: above those of every earlier attempt. */
  public long firstStamp() {
    return firstStamp;
  }

  /** How many consecutive timestamps are reserved. */
  public int stamps() {
    return stamps;
  }

  public List<MessageRange> ranges(String source) {
    return ranges.getOrDefault(source, Collections.emptyList());
  }

  /** At most this many records are in the batch. */
  public long records() {
    return allRanges().mapToLong(MessageRange::size).sum();
  }

  /** Tells this cut from the job's others. */
  public long sumOfEnds() {
    return allRanges().mapToLong(MessageRange::until).sum();
  }

  private Stream<MessageRange> allRanges() {
    return ranges.values().stream().flatMap(List::stream);
  }

  /** The batch of a job with state. */
  public Batch with(Pulse recorded) {
    return new Batch(number, firstStamp, stamps, ranges, recorded);
  }

  public Pulse pulse() {
    return pulse;
  }

  /** The processing time, in epoch milliseconds. With state it is the same for every attempt. */
  public long time() {
    return pulse.time();
  }
}
