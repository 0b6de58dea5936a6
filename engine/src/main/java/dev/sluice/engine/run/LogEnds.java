package dev.sluice.engine.run;

import dev.sluice.offsets.Extent;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Partition;
import dev.sluice.offsets.TopicLog;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.streaming.kafka010.ConsumerStrategy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The consumer of a direct stream, which asks only for its assignment and each partition's end. A
 * plain consumer would miss new partitions, wait for metadata for ever in an outage, and wreck the
 * stream when a topic is created again. A proxy fits every client's {@code Consumer} interface.
 */
final class LogEnds extends ConsumerStrategy<byte[], byte[]> implements InvocationHandler {
  private static final Logger LOG = LoggerFactory.getLogger(LogEnds.class);

  private final TopicLog log;
  private final Duration maxAge;

  /** Spark fails on a partition that leaves, and on an end that goes back, so neither does. */
  private final Map<TopicPartition, Long> ends = new HashMap<>();

  /** How far the Streaming tab has counted. A backlog is part of the first tick that sees it. */
  private final Map<TopicPartition, Long> positions = new HashMap<>();

  private volatile long askedAt = System.nanoTime();

  LogEnds(TopicLog log, Duration maxAge, Offsets start) {
    this.log = log;
    this.maxAge = maxAge;
    extend(start, start);
  }

  /**
   * Unused: the stream's RDDs are never computed. The name only keeps Spark from logging errors.
   */
  @Override
  public Map<String, Object> executorKafkaParams() {
    return Collections.singletonMap("group.id", "unused");
  }

  @Override
  @SuppressWarnings("unchecked")
  public Consumer<byte[], byte[]> onStart(Map<TopicPartition, Long> currentOffsets) {
    return (Consumer<byte[], byte[]>)
        Proxy.newProxyInstance(
            Consumer.class.getClassLoader(), new Class<?>[] {Consumer.class}, this);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) {
    switch (method.getName()) {
      case "poll":
        refresh();
        return ConsumerRecords.empty();
      case "assignment":
        return new HashSet<>(ends.keySet());
      case "position":
        return positions.get((TopicPartition) arguments[0]);
      case "seekToEnd":
        positions.putAll(ends);
        return null;
      case "pause":
      case "close":
        return null;
      default:
        throw new UnsupportedOperationException("A direct stream has called " + method);
    }
  }

  /** How long ago the stream last asked. */
  Duration silence() {
    return Duration.ofNanos(System.nanoTime() - askedAt);
  }

  private void refresh() {
    try {
      Extent extent = log.look(maxAge);
      extend(extent.begin(), extent.end());
    } catch (RuntimeException e) {
      // The batch loop looks for itself when a look has failed, and decides what to do.
      LOG.debug("Cannot find the ends of {}", log, e);
    }
    askedAt = System.nanoTime();
  }

  private void extend(Offsets begin, Offsets end) {
    for (Partition partition : end.partitions()) {
      positions.putIfAbsent(partition.inKafka(), Math.min(begin.at(partition), end.at(partition)));
      ends.merge(partition.inKafka(), end.at(partition), Math::max);
    }
  }
}
