package dev.sluice.offsets;

import dev.sluice.conf.OffsetsConf.OnDataLoss;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Stored offsets set against what the topics hold: where to go on from, and what has been lost. */
final class Alignment {
  private final Snapshot snapshot;
  private final Offsets afterLoss;
  private final List<String> losses = new ArrayList<>();
  private Offsets offsets;

  /** {@code start} gives the offsets of topics that have none stored. */
  Alignment(Offsets stored, Snapshot snapshot, OnDataLoss policy, Supplier<Offsets> start) {
    this.snapshot = snapshot;
    this.afterLoss = policy == OnDataLoss.LATEST ? snapshot.end() : snapshot.begin();
    this.offsets = snapshot.recognize(stored);
    Offsets started = null;
    for (Topic topic : snapshot.topics()) {
      Offsets own = offsets.in(topic);
      Topic earlier = snapshot.predecessor(topic, offsets).orElse(null);
      if (earlier != null) {
        replaced(topic, earlier);
      } else if (own.isEmpty()) {
        started = started == null ? start.get() : started;
        offsets = offsets.with(snapshot.begin().with(started).in(topic));
      } else if (own.partitions().stream().allMatch(snapshot.end()::has)) {
        carryOn(topic, own);
      } else {
        // A topic never loses partitions, so this one is new, whatever its id says.
        replaced(topic, topic);
      }
    }
  }

  Offsets offsets() {
    return offsets;
  }

  /** A sentence for each stored offset from which reading cannot go on. */
  List<String> losses() {
    return losses;
  }

  private void carryOn(Topic topic, Offsets own) {
    // A partition that was added starts at its beginning, whatever 'offsets.start' says.
    offsets = snapshot.begin().in(topic).with(offsets);
    Offsets gone = own.only(partition -> !snapshot.holds(partition, own.at(partition)));
    for (Partition partition : gone.partitions()) {
      long wanted = own.at(partition);
      long missing = snapshot.begin().at(partition) - wanted;
      lose(
          partition,
          wanted,
          missing > 0
              ? missing + " offsets were deleted before they were read"
              : "the log is shorter than what was read: it was truncated or created again");
    }
    offsets = offsets.with(afterLoss.only(gone::has));
  }

  private void replaced(Topic topic, Topic earlier) {
    String cause =
        earlier.isAt(topic)
            ? "the topic was deleted and created again"
            : "the offset is from another Kafka cluster";
    for (Partition partition : offsets.in(earlier).partitions()) {
      lose(topic.partition(partition.number()), offsets.at(partition), cause);
    }
    offsets = snapshot.move(offsets, afterLoss.in(topic));
  }

  private void lose(Partition partition, long wanted, String cause) {
    losses.add(
        String.format(
            "%s:%s should go on at offset %s, but %s (%s)",
            snapshot.label(partition.topic()),
            partition.number(),
            wanted,
            remaining(partition, snapshot),
            cause));
  }

  static String remaining(Partition partition, Snapshot snapshot) {
    return snapshot.end().has(partition)
        ? "the log runs from "
            + snapshot.begin().at(partition)
            + " to "
            + snapshot.end().at(partition)
        : "there is no such partition";
  }
}
