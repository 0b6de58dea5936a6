package dev.sluice.offsets;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** An offset for each of some partitions: that of the next record to read. Immutable. */
public final class Offsets {
  public static final Offsets NONE = new Offsets(new TreeMap<>());

  private final SortedMap<Partition, Long> offsets;

  private Offsets(SortedMap<Partition, Long> offsets) {
    this.offsets = Collections.unmodifiableSortedMap(offsets);
  }

  public static Offsets of(Map<Partition, Long> offsets) {
    return new Offsets(new TreeMap<>(offsets));
  }

  public Set<Partition> partitions() {
    return offsets.keySet();
  }

  Set<Topic> topics() {
    return partitions().stream().map(Partition::topic).collect(toCollection(LinkedHashSet::new));
  }

  public boolean isEmpty() {
    return offsets.isEmpty();
  }

  public boolean has(Partition partition) {
    return offsets.containsKey(partition);
  }

  /** The offset of a partition that this {@link #has}. */
  public long at(Partition partition) {
    Long offset = offsets.get(partition);
    if (offset == null) {
      throw new IllegalArgumentException("No offset for " + partition + " in " + this);
    }
    return offset;
  }

  /** These offsets, overruled and extended by {@code changes}. */
  public Offsets with(Offsets changes) {
    SortedMap<Partition, Long> merged = new TreeMap<>(offsets);
    merged.putAll(changes.offsets);
    return new Offsets(merged);
  }

  public Offsets only(Predicate<Partition> wanted) {
    SortedMap<Partition, Long> kept = new TreeMap<>(offsets);
    kept.keySet().removeIf(wanted.negate());
    return new Offsets(kept);
  }

  public Offsets in(Topic topic) {
    return only(partition -> partition.topic().equals(topic));
  }

  /** The same partitions with other offsets. */
  Offsets map(ToLongFunction<Partition> offset) {
    SortedMap<Partition, Long> mapped = new TreeMap<>(offsets);
    mapped.replaceAll((partition, old) -> offset.applyAsLong(partition));
    return new Offsets(mapped);
  }

  /** The partitions in which these offsets lie past those of {@code start}. */
  public Offsets past(Offsets start) {
    return only(partition -> start.has(partition) && at(partition) > start.at(partition));
  }

  /** These offsets, held back to {@code limit}, of the partitions that both have. */
  public Offsets atMost(Offsets limit) {
    return only(limit::has).map(partition -> Math.min(at(partition), limit.at(partition)));
  }

  /** How many offsets lie between these and {@code end}, where that is further on. */
  public long distanceTo(Offsets end) {
    return end.past(this).partitions().stream()
        .mapToLong(partition -> end.at(partition) - at(partition))
        .sum();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Offsets && offsets.equals(((Offsets) other).offsets);
  }

  @Override
  public int hashCode() {
    return offsets.hashCode();
  }

  /** Spelled as a position. */
  @Override
  public String toString() {
    return partitions().stream().map(each -> each + "=" + at(each)).collect(joining(","));
  }
}
