package dev.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sets up and inspects a sandbox's Kafka, with every right. */
public class KafkaClient {
  private final Map<String, Object> settings;
  private final short replicas;
  private final Lazy<Admin> admin;
  private final Lazy<Producer<byte[], byte[]>> producer;

  public KafkaClient(String bootstrapServers) {
    this(bootstrapServers, (short) -1);
  }

  /** For brokers before 2.4, which must be told how many replicas a new topic has. */
  @SuppressWarnings("this-escape") // Lazy does not call it yet.
  public KafkaClient(String bootstrapServers, short replicas) {
    this.replicas = replicas;
    settings = Map.of("bootstrap.servers", bootstrapServers, "retry.backoff.ms", "20");
    admin = new Lazy<>(() -> Admin.create(settings));
    producer = new Lazy<>(() -> newProducer(Map.of("linger.ms", "2", "batch.size", "262144")));
  }

  /** Shared: do not close it. */
  public Admin admin() {
    return admin.get();
  }

  /** Shared: do not close it. */
  public Producer<byte[], byte[]> producer() {
    return producer.get();
  }

  /** A producer with more settings, such as a transactional id, for the caller to close. */
  public Producer<byte[], byte[]> newProducer(Map<String, String> more) {
    return new KafkaProducer<>(with(more), new ByteArraySerializer(), new ByteArraySerializer());
  }

  public void createTopic(String name, int partitions) {
    createTopic(name, partitions, Map.of());
  }

  /** Returns once every partition has a leader that answers. */
  public void createTopic(String name, int partitions, Map<String, String> configs) {
    NewTopic topic = new NewTopic(name, partitions, replicas).configs(configs);
    Calls.run(() -> admin().createTopics(List.of(topic)).all().get());
    Calls.await("the leaders of " + name, () -> leadersAnswer(name, partitions));
  }

  public boolean hasTopic(String name) {
    return Calls.get(() -> admin().listTopics().names().get()).contains(name);
  }

  /** Sends one text record and waits for it. A null value is a tombstone. */
  public RecordMetadata send(String topic, @Nullable String key, @Nullable String value) {
    var record = new ProducerRecord<byte[], byte[]>(topic, utf8(key), utf8(value));
    return Calls.get(() -> producer().send(record).get());
  }

  /** Every committed record now in the topic, by partition and then offset. */
  public List<ConsumerRecord<byte[], byte[]>> readAll(String topic) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    forEachRecord(topic, records::add);
    records.sort(Comparator.comparingInt(ConsumerRecord::partition));
    return records;
  }

  /** Like {@link #readAll}, for topics too large to hold. Partitions are interleaved. */
  public void forEachRecord(String topic, Consumer<ConsumerRecord<byte[], byte[]>> action) {
    Map<String, String> more =
        Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", "20");
    try (var consumer =
        new KafkaConsumer<>(with(more), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions = partitions(topic, partitionCount(topic));
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (ends.entrySet().stream().anyMatch(e -> consumer.position(e.getKey()) < e.getValue())) {
        consumer.poll(Duration.ofMillis(100)).forEach(action);
      }
    }
  }

  /** The group's offsets; empty if it has none. */
  public Map<TopicPartition, Long> committed(String group) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    Calls.get(() -> admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get())
        .forEach((partition, committed) -> offsets.put(partition, committed.offset()));
    return offsets;
  }

  public Map<TopicPartition, Long> endOffsets(String topic) {
    return Calls.get(() -> endOffsets(topic, partitionCount(topic)));
  }

  /** The broker that leads the partition. */
  public int leader(String topic, int partition) {
    return describe(topic).partitions().get(partition).leader().id();
  }

  /** Where the first broker keeps its partitions. */
  public Path logDirectory() {
    return Calls.get(() -> {
      int broker = admin().describeCluster().nodes().get().iterator().next().id();
      var directories = admin().describeLogDirs(List.of(broker)).allDescriptions().get();
      return Path.of(directories.values().iterator().next().keySet().iterator().next());
    });
  }

  public void closeClients() {
    producer.ifStarted(client -> client.close(Duration.ZERO));
    admin.ifStarted(client -> client.close(Duration.ZERO));
  }

  private Map<TopicPartition, Long> endOffsets(String topic, int count)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions(topic, count).forEach(partition -> request.put(partition, OffsetSpec.latest()));
    Map<TopicPartition, Long> ends = new HashMap<>();
    admin().listOffsets(request).all().get().forEach((key, end) -> ends.put(key, end.offset()));
    return ends;
  }

  private boolean leadersAnswer(String topic, int count)
      throws ExecutionException, InterruptedException {
    try {
      return endOffsets(topic, count).size() == count;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RetriableException) {
        return false;
      }
      throw e;
    }
  }

  private int partitionCount(String topic) {
    return describe(topic).partitions().size();
  }

  private TopicDescription describe(String topic) {
    return Calls.get(() -> admin().describeTopics(List.of(topic)).allTopicNames().get())
        .values()
        .iterator()
        .next();
  }

  private Map<String, Object> with(Map<String, String> more) {
    Map<String, Object> all = new HashMap<>(settings);
    all.putAll(more);
    return all;
  }

  private static List<TopicPartition> partitions(String topic, int count) {
    return IntStream.range(0, count).mapToObj(i -> new TopicPartition(topic, i)).toList();
  }

  private static byte @Nullable [] utf8(@Nullable String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }
}
