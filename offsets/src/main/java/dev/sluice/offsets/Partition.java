package dev.sluice.offsets;

import java.util.Comparator;
import org.apache.kafka.common.TopicPartition;

/** A partition of a {@link Topic}. */
public final class Partition implements Comparable<Partition> {
  private static final Comparator<Partition> ORDER =
      Comparator.<Partition, String>comparing(partition -> partition.topic.name())
          .thenComparing(partition -> partition.topic.cluster())
          .thenComparing(partition -> partition.topic.id())
          .thenComparingInt(partition -> partition.number);

  private final Topic topic;
  private final int number;

  Partition(Topic topic, int number) {
    this.topic = topic;
    this.number = number;
  }

  public Topic topic() {
    return topic;
  }

  public int number() {
    return number;
  }

  public TopicPartition inKafka() {
    return new TopicPartition(topic.name(), number);
  }

  @Override
  public int compareTo(Partition other) {
    return ORDER.compare(this, other);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Partition && compareTo((Partition) other) == 0;
  }

  @Override
  public int hashCode() {
    return topic.hashCode() * 31 + number;
  }

  @Override
  public String toString() {
    return topic + ":" + number;
  }
}
