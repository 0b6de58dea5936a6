package dev.sluice.clients;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Kafka clients made from a user's properties. Tuning is a default that the user may change;
 * whatever could lose a record or touch a consumer group is overruled.
 */
public final class KafkaClients {
  private static final Map<Map<String, String>, Producer<byte[], byte[]>> PRODUCERS =
      new ConcurrentHashMap<>();

  private KafkaClients() {}

  /** The producer shared by this JVM. Callers check every send, and never close it. */
  public static Producer<byte[], byte[]> producer(Map<String, String> kafka) {
    return PRODUCERS.computeIfAbsent(
        new HashMap<>(kafka), settings -> new KafkaProducer<>(producerSettings(settings)));
  }

  /** Settings for durable, ordered writes that need no right beyond Write on the topic. */
  public static Map<String, Object> producerSettings(Map<String, String> kafka) {
    Map<String, Object> settings = meantFor(ProducerConfig.configNames(), kafka);
    settings.remove("transactional.id");
    settings.put("key.serializer", ByteArraySerializer.class);
    settings.put("value.serializer", ByteArraySerializer.class);
    settings.put("acks", "all");
    settings.put("retries", String.valueOf(Integer.MAX_VALUE));
    // Brokers before 2.8 want a cluster-wide grant for idempotence. Without it, only a single
    // request in flight keeps a retry from overtaking.
    if (!Boolean.parseBoolean(kafka.getOrDefault("enable.idempotence", "").trim())) {
      settings.put("enable.idempotence", "false");
      settings.put("max.in.flight.requests.per.connection", "1");
    }
    // The client refuses a delivery timeout below the sum of these two.
    if (!kafka.containsKey("request.timeout.ms") && !kafka.containsKey("linger.ms")) {
      settings.putIfAbsent("delivery.timeout.ms", "45000");
    }
    settings.putIfAbsent("max.block.ms", "30000");
    settings.putIfAbsent("linger.ms", "10");
    settings.putIfAbsent("batch.size", String.valueOf(256 << 10));
    settings.putIfAbsent("send.buffer.bytes", "-1");
    return settings;
  }

  /** Settings for the one producer of a transactional id. */
  public static Map<String, Object> transactionalSettings(Map<String, String> kafka, String id) {
    Map<String, String> idempotent = new HashMap<>(kafka);
    idempotent.put("enable.idempotence", "true");
    Map<String, Object> settings = producerSettings(idempotent);
    settings.put("transactional.id", id);
    settings.putIfAbsent("transaction.timeout.ms", "120000");
    return settings;
  }

  /** Settings for assign and seek with no group, which need no right beyond Read on the topic. */
  public static Map<String, Object> consumerSettings(Map<String, String> kafka) {
    Map<String, Object> settings = meantFor(ConsumerConfig.configNames(), kafka);
    settings.keySet().removeIf(key -> key.startsWith("group."));
    settings.put("key.deserializer", ByteArrayDeserializer.class);
    settings.put("value.deserializer", ByteArrayDeserializer.class);
    settings.put("enable.auto.commit", "false");
    settings.put("auto.offset.reset", "none");
    settings.put("allow.auto.create.topics", "false");
    settings.putIfAbsent("isolation.level", "read_committed");
    settings.putIfAbsent("default.api.timeout.ms", "15000");
    // The client asks for more only once a fetch is used up, so one poll should take all of it:
    // the next fetch then travels while this one is processed.
    settings.putIfAbsent("max.partition.fetch.bytes", String.valueOf(2 << 20));
    settings.putIfAbsent("max.poll.records", "20000");
    settings.putIfAbsent("receive.buffer.bytes", "-1");
    // A consumer that moves to another partition must first wait out its last, empty fetch.
    settings.putIfAbsent("fetch.max.wait.ms", "50");
    return settings;
  }

  /** A new consumer with no group. The caller closes it. */
  public static Consumer<byte[], byte[]> newConsumer(Map<String, String> kafka) {
    return new KafkaConsumer<>(consumerSettings(kafka));
  }

  /** A new consumer for reading and committing a group's offsets. The caller closes it. */
  public static Consumer<byte[], byte[]> newGroupConsumer(Map<String, String> kafka, String group) {
    Map<String, Object> settings = consumerSettings(kafka);
    settings.put("group.id", group);
    return new KafkaConsumer<>(settings);
  }

  /** A new admin client. The caller closes it. */
  public static AdminClient newAdmin(Map<String, String> kafka) {
    return AdminClient.create(meantFor(AdminClientConfig.configNames(), kafka));
  }

  /** Closes without waiting for what is in flight, if the client can. */
  public static void abandon(AdminClient admin) {
    try {
      admin.close(Duration.ZERO);
    } catch (NoSuchMethodError clientBefore22) {
      admin.close();
    }
  }

  /** Closes without waiting for what is in flight, if the client can. */
  public static void abandon(Producer<?, ?> producer) {
    try {
      producer.close(Duration.ZERO);
    } catch (NoSuchMethodError clientBefore22) {
      producer.close();
    }
  }

  /** An admin client's answer, or the failure that it came with. */
  public static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException
          ? (KafkaException) e.getCause()
          : new KafkaException(e.getCause());
    }
  }

  /** Drops the keys of other kinds of client. Unknown keys stay: plug-ins may read them. */
  private static Map<String, Object> meantFor(Set<String> own, Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>(KafkaCredentials.resolve(kafka));
    Set<String> consumers = ConsumerConfig.configNames();
    Set<String> producers = ProducerConfig.configNames();
    settings
        .keySet()
        .removeIf(
            key -> !own.contains(key) && (consumers.contains(key) || producers.contains(key)));
    // Pushing metrics to the broker costs requests, and makes closing wait in an outage.
    settings.putIfAbsent("enable.metrics.push", "false");
    return settings;
  }
}
