package dev.sluice.offsets;

import static dev.sluice.clients.KafkaClients.await;
import static java.util.stream.Collectors.toList;

import dev.sluice.clients.KafkaClients;
import dev.sluice.clients.PartitionReader;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import javax.security.auth.login.LoginException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** The driver's questions to the brokers about one topic. Safe for several threads. */
public final class TopicLog implements AutoCloseable {
  private static final int TIMEOUT_MS = 15_000;

  private final String name;
  private final Map<String, String> kafka;
  private final AdminClient admin;
  private final Consumer<byte[], byte[]> consumer;
  private @Nullable String cluster;
  private volatile @Nullable Extent newest;
  private volatile long lookedAt;
  private volatile boolean stale = true;
  private volatile boolean closed;

  TopicLog(String name, Map<String, String> kafka) {
    this.name = name;
    this.kafka = kafka;
    try {
      this.consumer = KafkaClients.newConsumer(kafka);
      this.admin = KafkaClients.newAdmin(kafka);
    } catch (KafkaException e) {
      String what =
          ExceptionUtils.indexOfType(e, LoginException.class) < 0
              ? "make a Kafka client"
              : "log in to Kafka";
      throw new SluiceException(
          "Cannot "
              + what
              + " for topic '"
              + name
              + "': "
              + ExceptionUtils.getRootCause(e).getMessage(),
          e);
    }
  }

  Map<String, String> kafka() {
    return kafka;
  }

  /** The newest look by any thread, if that is at most {@code maxAge} old; else a new one. */
  public Extent look(Duration maxAge) {
    Extent known = newest;
    boolean fresh = !stale && System.nanoTime() - lookedAt < maxAge.toNanos();
    return known != null && fresh ? known : look();
  }

  /** Asks the brokers. */
  public synchronized Extent look() {
    if (closed) {
      throw new OutageException("The connection for " + this + " is closed", null);
    }
    try {
      Extent extent = ask();
      newest = extent;
      lookedAt = System.nanoTime();
      stale = false;
      return extent;
    } catch (KafkaException e) {
      stale = true;
      throw explained(e);
    }
  }

  private Extent ask() {
    TopicDescription description = describe();
    Topic topic = new Topic(cluster(), name, idOf(description));
    List<TopicPartition> partitions =
        description.partitions().stream()
            .map(info -> new TopicPartition(name, info.partition()))
            .collect(toList());
    // Never polled: the assignment only keeps the topic's metadata between looks.
    consumer.assign(partitions);
    return new Extent(
        topic,
        offsets(topic, consumer.beginningOffsets(partitions)),
        offsets(topic, consumer.endOffsets(partitions)));
  }

  /** Each partition's first record at or after a time. Those that have none are left out. */
  synchronized Map<Partition, OffsetAndTimestamp> firstAt(
      long epochMillis, Collection<Partition> partitions) {
    Map<TopicPartition, Long> query = new HashMap<>();
    partitions.forEach(partition -> query.put(partition.inKafka(), Math.max(0, epochMillis)));
    Map<TopicPartition, OffsetAndTimestamp> answers = consumer.offsetsForTimes(query);
    Map<Partition, OffsetAndTimestamp> found = new HashMap<>();
    for (Partition partition : partitions) {
      OffsetAndTimestamp answer = answers.get(partition.inKafka());
      if (answer != null) {
        found.put(partition, answer);
      }
    }
    return found;
  }

  /** The time of the first record of a range, if there is one and it has a time. */
  OptionalLong firstTimeIn(Partition partition, long from, long until) {
    try (PartitionReader reader =
        PartitionReader.open(kafka, partition.inKafka(), partition.topic().id(), from, until)) {
      ConsumerRecord<byte[], byte[]> first = reader.next();
      return first == null || first.timestamp() < 0
          ? OptionalLong.empty()
          : OptionalLong.of(first.timestamp());
    }
  }

  /** All of a group's offsets: a 2.2 client fails when asked for a partition that has none. */
  Map<TopicPartition, OffsetAndMetadata> committed(String group) {
    ListConsumerGroupOffsetsOptions options =
        new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MS);
    return await(admin.listConsumerGroupOffsets(group, options).partitionsToOffsetAndMetadata());
  }

  @SuppressWarnings("deprecation") // Its successor is not in clients before 3.1.
  private TopicDescription describe() {
    DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS);
    return await(
        Objects.requireNonNull(
            admin.describeTopics(Collections.singleton(name), options).values().get(name)));
  }

  private String cluster() {
    if (cluster == null) {
      DescribeClusterOptions options = new DescribeClusterOptions().timeoutMs(TIMEOUT_MS);
      cluster = Objects.toString(await(admin.describeCluster(options).clusterId()), "");
    }
    return cluster;
  }

  private static String idOf(TopicDescription description) {
    try {
      Uuid id = description.topicId();
      return id == null || id.equals(Uuid.ZERO_UUID) ? "" : id.toString();
    } catch (NoSuchMethodError clientBefore28) {
      return "";
    }
  }

  private static Offsets offsets(Topic topic, Map<TopicPartition, Long> answers) {
    Map<Partition, Long> offsets = new HashMap<>();
    answers.forEach((each, offset) -> offsets.put(topic.partition(each.partition()), offset));
    return Offsets.of(offsets);
  }

  private RuntimeException explained(KafkaException failure) {
    if (failure instanceof UnknownTopicOrPartitionException) {
      String missing = "There is no " + this;
      // A topic that was there may be on its way back, or its broker may be starting.
      return newest == null
          ? new SluiceException(missing + ". Create it, or correct the source's 'topic'.", failure)
          : new OutageException(missing + " any more", failure);
    }
    if (failure instanceof TopicAuthorizationException) {
      return new SluiceException(
          "Kafka refuses access to " + this + ". Grant the job Read on the topic.", failure);
    }
    return failure instanceof RetriableException
        ? new OutageException("Cannot reach " + this, failure)
        : failure;
  }

  /** Also ends the call that another thread is waiting on. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    consumer.wakeup();
    KafkaClients.abandon(admin);
    synchronized (this) {
      consumer.close(Duration.ZERO);
    }
  }

  @Override
  public String toString() {
    return "topic '" + name + "' at " + kafka.get("bootstrap.servers");
  }
}
