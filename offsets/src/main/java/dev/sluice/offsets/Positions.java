package dev.sluice.offsets;

import dev.sluice.conf.Position;
import dev.sluice.conf.SluiceException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;

/** Turns what a user calls a position into offsets that the topics hold. */
final class Positions {
  private final SourceLogs logs;
  private final OffsetStore store;

  Positions(SourceLogs logs, OffsetStore store) {
    this.logs = logs;
    this.store = store;
  }

  /** The offsets of the partitions that the position speaks of, checked against the topics. */
  Offsets resolve(Position position, Snapshot snapshot) {
    Offsets offsets = locate(position, snapshot);
    requireHeld(offsets, snapshot);
    return offsets;
  }

  /** As {@link #resolve}, but a partition may no longer, or not yet, hold its offset. */
  Offsets locate(Position position, Snapshot snapshot) {
    switch (position.kind()) {
      case EARLIEST:
        return snapshot.begin();
      case LATEST:
        return snapshot.end();
      case TIME:
        return atTime(position.time(), snapshot);
      case AGE:
        return atTime(Instant.now().minus(position.age()), snapshot);
      case BATCH:
        return adopt(afterBatch(position.batch()), snapshot, "batch " + position.batch());
      case GROUP:
        return adopt(ofGroup(position.group()), snapshot, "group '" + position.group() + "'");
      case OFFSETS:
        return spelledOut(position.offsets(), snapshot);
    }
    throw new IllegalArgumentException("Unknown kind of position: " + position.kind());
  }

  private static Offsets atTime(Instant time, Snapshot snapshot) {
    Offsets end = snapshot.end();
    Map<Partition, OffsetAndTimestamp> found = snapshot.firstAt(time.toEpochMilli(), end);
    return end.map(partition -> {
      OffsetAndTimestamp first = found.get(partition);
      return Math.min(end.at(partition), first == null ? Long.MAX_VALUE : first.offset());
    });
  }

  private Offsets afterBatch(long batch) {
    List<Commit> history = store.history();
    for (Commit commit : history) {
      if (commit.batch() == batch) {
        return commit.offsets();
      }
    }
    throw new SluiceException(
        String.format(
            "Batch %s is not in the history in %s, which %s. The 'hbase' and 'file' stores keep"
                + " history for 'offsets.keep'; a time or an age needs none.",
            batch,
            store,
            history.isEmpty()
                ? "is empty"
                : "has batches "
                    + history.get(0).batch()
                    + " to "
                    + history.get(history.size() - 1).batch()));
  }

  private Offsets ofGroup(String name) {
    try (GroupStore group = new GroupStore(name, logs)) {
      return group.read().map(CommitRecord::offsets).orElse(Offsets.NONE);
    }
  }

  /** Offsets from elsewhere. A partition that they lack starts at its beginning: no gap. */
  static Offsets adopt(Offsets stored, Snapshot snapshot, String origin) {
    Offsets known = snapshot.recognize(stored);
    for (Topic topic : snapshot.topics()) {
      if (snapshot.predecessor(topic, known).isPresent()) {
        throw new SluiceException(
            String.format(
                "The offsets of %s belong to another topic than today's '%s': it was created again,"
                    + " or is on another cluster. Reset to a time, or to offsets spelled out as"
                    + " %s:0=123.",
                origin, topic, snapshot.label(topic)));
      }
    }
    Offsets ours = known.only(snapshot.end()::has);
    if (ours.isEmpty()) {
      throw new SluiceException(
          String.format(
              "There are no offsets for %s in %s. Check its name; Kafka removes the offsets of a"
                  + " group that has long been idle.",
              snapshot.topics(), origin));
    }
    return snapshot.begin().with(ours);
  }

  static Offsets spelledOut(Map<String, Map<Integer, Long>> spelled, Snapshot snapshot) {
    Map<Partition, Long> offsets = new HashMap<>();
    spelled.forEach((name, partitions) -> {
      Topic topic = topicNamed(name, snapshot);
      partitions.forEach((number, offset) -> {
        if (!snapshot.end().has(topic.partition(number))) {
          throw new SluiceException(
              String.format(
                  "Topic '%s' has no partition %s: it has 0 to %s.",
                  topic, number, snapshot.end().in(topic).partitions().size() - 1));
        }
        offsets.put(topic.partition(number), offset);
      });
    });
    return Offsets.of(offsets);
  }

  private static Topic topicNamed(String name, Snapshot snapshot) {
    List<Topic> topics = snapshot.named(name);
    if (topics.isEmpty()) {
      throw new SluiceException(
          "The job reads no topic '" + name + "'. It reads " + snapshot.topics() + ".");
    }
    if (topics.size() > 1) {
      throw new SluiceException(
          String.format(
              "The job reads a topic '%s' on more than one cluster. Name the source's table"
                  + " instead, such as '%s'.",
              name, snapshot.label(topics.get(0))));
    }
    return topics.get(0);
  }

  static void requireHeld(Offsets offsets, Snapshot snapshot) {
    for (Partition partition : offsets.partitions()) {
      if (!snapshot.holds(partition, offsets.at(partition))) {
        throw new SluiceException(
            String.format(
                "Cannot go to offset %s of %s: %s. Choose a position in that range.",
                offsets.at(partition), partition, Alignment.remaining(partition, snapshot)));
      }
    }
  }
}
