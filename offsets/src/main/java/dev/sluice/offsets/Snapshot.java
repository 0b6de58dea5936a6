package dev.sluice.offsets;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;

/** What all of a job's topics held at one moment. Sources on the same topic share its offsets. */
public final class Snapshot {
  private final Map<String, Topic> byTable = new LinkedHashMap<>();
  private final Map<Topic, TopicLog> logs = new LinkedHashMap<>();
  private Offsets begin = Offsets.NONE;
  private Offsets end = Offsets.NONE;

  Snapshot() {}

  void add(String table, TopicLog log, Extent extent) {
    Optional<Topic> known = topics().stream().filter(extent.topic()::mayBe).findFirst();
    byTable.put(table, known.orElse(extent.topic()));
    if (!known.isPresent()) {
      logs.put(extent.topic(), log);
      begin = begin.with(extent.begin());
      end = end.with(extent.end());
    }
  }

  /** Whether two topics differ only in their ids, as on clusters that were set up with one id. */
  boolean hasTwins() {
    return topics().stream().anyMatch(topic -> topics().stream().filter(topic::isAt).count() > 1);
  }

  /** Whether a stored topic is today's {@code topic} or an earlier life of it, and not its twin. */
  boolean isLifeOf(Topic stored, Topic topic) {
    return stored.equals(topic) || (stored.isAt(topic) && !topics().contains(stored));
  }

  public Topic topicOf(String table) {
    return requireNonNull(byTable.get(table), table);
  }

  Set<Topic> topics() {
    return logs.keySet();
  }

  TopicLog log(Topic topic) {
    return requireNonNull(logs.get(topic), topic.name());
  }

  public Offsets begin() {
    return begin;
  }

  public Offsets end() {
    return end;
  }

  /** Whether reading can go on from this offset. */
  boolean holds(Partition partition, long offset) {
    return end.has(partition) && offset >= begin.at(partition) && offset <= end.at(partition);
  }

  /** The topics that a user may mean by a topic's name, or else by a source's table name. */
  List<Topic> named(String name) {
    List<Topic> topics = topics().stream().filter(t -> t.name().equals(name)).collect(toList());
    if (topics.size() != 1 && byTable.containsKey(name)) {
      topics.clear();
      topics.add(topicOf(name));
    }
    return topics;
  }

  /** The topic's name, or its source's where two clusters have a topic of that name. */
  public String label(Topic topic) {
    boolean shared = topics().stream().filter(t -> t.name().equals(topic.name())).count() > 1;
    return byTable.keySet().stream()
        .filter(table -> shared && topicOf(table).equals(topic))
        .findFirst()
        .orElse(topic.name());
  }

  /** Each partition's first record at or after a time. Those that have none are left out. */
  Map<Partition, OffsetAndTimestamp> firstAt(long epochMillis, Offsets partitions) {
    Map<Partition, OffsetAndTimestamp> found = new HashMap<>();
    for (Topic topic : partitions.topics()) {
      found.putAll(log(topic).firstAt(epochMillis, partitions.in(topic).partitions()));
    }
    return found;
  }

  /** Stored offsets under today's topic ids, for a broker that has begun or ceased to tell them. */
  Offsets recognize(Offsets stored) {
    Map<Partition, Long> offsets = new HashMap<>();
    for (Partition partition : stored.partitions()) {
      Topic topic =
          topics().stream().filter(partition.topic()::mayBe).findFirst().orElse(partition.topic());
      offsets.put(topic.partition(partition.number()), stored.at(partition));
    }
    return Offsets.of(offsets);
  }

  /** For a topic with no offsets: the deleted topic, or other cluster's, that has them instead. */
  Optional<Topic> predecessor(Topic topic, Offsets stored) {
    Set<Topic> known = stored.topics();
    if (known.contains(topic)) {
      return Optional.empty();
    }
    return known.stream()
        .filter(old -> old.name().equals(topic.name()) && !topics().contains(old))
        .filter(old -> old.isAt(topic) || topics().stream().noneMatch(old::isAt))
        .findFirst();
  }

  /**
   * Stored offsets moved to {@code target}, less those that belong to its topics' earlier lives.
   */
  Offsets move(Offsets stored, Offsets target) {
    Offsets kept = stored;
    for (Topic topic : target.topics()) {
      Topic old = predecessor(topic, stored).orElse(topic);
      kept = kept.only(each -> !each.topic().equals(old) || end.has(each));
    }
    return kept.with(target);
  }
}
