package dev.sluice.offsets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.clients.KafkaClients;
import dev.sluice.conf.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code kafka} store: a consumer group's offsets, with the rest of the record in each
 * partition's metadata. Kafka has no conditional commit, so it looks for another writer and then
 * commits; and it keeps no history.
 */
final class GroupStore implements OffsetStore {
  private static final String OURS = "{\"" + RecordJson.VERSION_FIELD + "\":";
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** Topics are looked at only to learn their partitions and clusters. */
  private static final Duration RECENT = Duration.ofMinutes(1);

  private final String group;
  private final SourceLogs logs;
  private final Map<TopicLog, Consumer<byte[], byte[]>> committers = new ConcurrentHashMap<>();

  GroupStore(String group, SourceLogs logs) {
    this.group = group;
    this.logs = logs;
  }

  @Override
  public Optional<CommitRecord> read() {
    List<Entry> entries = entries(logs.look(RECENT));
    return entries.stream()
        .map(entry -> entry.header)
        .max(Comparator.comparingLong(header -> header.lease().sequence()))
        .map(newest -> assemble(newest, entries));
  }

  private List<Entry> entries(Snapshot snapshot) {
    List<Entry> entries = new ArrayList<>();
    for (Topic topic : snapshot.topics()) {
      try {
        Map<TopicPartition, OffsetAndMetadata> committed = snapshot.log(topic).committed(group);
        for (Partition partition : snapshot.end().in(topic).partitions()) {
          OffsetAndMetadata stored = committed.get(partition.inKafka());
          if (stored != null && stored.offset() >= 0) {
            entries.add(entry(partition, stored));
          }
        }
      } catch (GroupAuthorizationException e) {
        throw refused(e);
      }
    }
    return entries;
  }

  private Entry entry(Partition partition, OffsetAndMetadata stored) {
    String metadata = stored.metadata();
    if (metadata == null || !metadata.startsWith(OURS)) {
      CommitRecord none = CommitRecord.startingAt(Offsets.NONE, 0, Instant.now());
      return new Entry(partition, stored.offset(), stored.offset(), none);
    }
    return RecordJson.parse(
        metadata.getBytes(UTF_8),
        "the offset of " + partition + " in " + this,
        json -> entry(partition, stored.offset(), json));
  }

  private static Entry entry(Partition today, long offset, JsonNode json) {
    Topic topic =
        new Topic(today.topic().cluster(), today.topic().name(), json.path("topicId").asText());
    return new Entry(
        topic.partition(today.number()),
        offset,
        json.path("until").asLong(offset),
        RecordJson.record(json));
  }

  /** A commit is not atomic across clusters, so some partitions may have missed the newest. */
  private static CommitRecord assemble(CommitRecord newest, List<Entry> entries) {
    Map<Partition, Long> offsets = new HashMap<>();
    Map<Partition, Long> attempt = new HashMap<>();
    for (Entry entry : entries) {
      long batchesBehind = newest.commit().batch() - entry.header.commit().batch();
      long writesBehind = newest.lease().sequence() - entry.header.lease().sequence();
      boolean missedOnlyItsCommit = batchesBehind == 1 && writesBehind == 1;
      offsets.put(entry.partition, missedOnlyItsCommit ? entry.until : entry.offset);
      if (batchesBehind == 0 && entry.until > entry.offset) {
        attempt.put(entry.partition, entry.until);
      }
    }
    return newest.withOffsets(Offsets.of(offsets)).withAttempt(Offsets.of(attempt));
  }

  @Override
  public boolean replace(@Nullable CommitRecord expected, CommitRecord next) {
    Lease found = read().map(CommitRecord::lease).orElse(Lease.NONE);
    // Offsets that have expired, or have gone with their topic, are no sign of another writer.
    if (found.sequence() > 0
        && (expected == null || !found.token().equals(expected.lease().token()))) {
      return false;
    }
    commit(next, TIMEOUT);
    return true;
  }

  /** Commits every partition, idle ones too: each expires on its own. */
  void commit(CommitRecord record, Duration timeout) {
    Snapshot snapshot = logs.look(RECENT);
    ObjectNode header =
        RecordJson.toJson(record.withOffsets(Offsets.NONE).withAttempt(Offsets.NONE));
    for (Topic topic : snapshot.topics()) {
      Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
      for (Partition partition : record.offsets().partitions()) {
        if (snapshot.isLifeOf(partition.topic(), topic)
            && snapshot.end().has(topic.partition(partition.number()))) {
          ObjectNode metadata = header.deepCopy().put("topicId", partition.topic().id());
          if (record.attempt().has(partition)) {
            metadata.put("until", record.attempt().at(partition));
          }
          offsets.put(
              partition.inKafka(),
              new OffsetAndMetadata(record.offsets().at(partition), metadata.toString()));
        }
      }
      commit(snapshot.log(topic), offsets, timeout);
    }
  }

  private void commit(
      TopicLog log, Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
    try {
      committers
          .computeIfAbsent(log, key -> KafkaClients.newGroupConsumer(key.kafka(), group))
          .commitSync(offsets, timeout);
    } catch (GroupAuthorizationException e) {
      throw refused(e);
    } catch (CommitFailedException e) {
      throw new SluiceException(
          "Cannot commit to "
              + this
              + ": another consumer has joined it. Stop that consumer, or give this job a"
              + " 'group.id' of its own.",
          e);
    }
  }

  private SluiceException refused(GroupAuthorizationException cause) {
    return new SluiceException(
        "Kafka refuses access to "
            + this
            + ". Grant the job Read on the group. The 'hbase' and 'file' values of 'offsets.store'"
            + " need no right on any group.",
        cause);
  }

  @Override
  public List<Commit> history() {
    return read()
        .map(record -> Collections.singletonList(record.commit()))
        .orElse(Collections.emptyList());
  }

  @Override
  public void close() {
    committers.values().forEach(committer -> committer.close(Duration.ZERO));
  }

  @Override
  public String toString() {
    return "consumer group '" + group + "'";
  }

  /** What one partition holds. */
  private static final class Entry {
    final Partition partition;
    final long offset;
    final long until;
    final CommitRecord header;

    Entry(Partition partition, long offset, long until, CommitRecord header) {
      this.partition = partition;
      this.offset = offset;
      this.until = until;
      this.header = header;
    }
  }
}
