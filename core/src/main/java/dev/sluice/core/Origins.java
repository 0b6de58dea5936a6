package dev.sluice.core;

import dev.sluice.conf.SourceConf;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Packs a source and a partition into the one number that rows carry. Sent to executors. */
public final class Origins implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The origin of a row made from many records, such as an aggregate. */
  public static final int NONE = -1;

  private static final int PARTITION_BITS = 20;

  private final List<String> tables;
  private final List<String> topics;

  public Origins(List<SourceConf> sources) {
    tables = sources.stream().map(SourceConf::table).collect(Collectors.toList());
    topics = sources.stream().map(SourceConf::topic).collect(Collectors.toList());
  }

  /** {@code source} is a place in the job's list of sources. */
  public static int of(int source, int partition) {
    return (source << PARTITION_BITS) | partition;
  }

  public static int source(int origin) {
    return origin >> PARTITION_BITS;
  }

  public static int partition(int origin) {
    return origin & ((1 << PARTITION_BITS) - 1);
  }

  public String table(int origin) {
    return tables.get(source(origin));
  }

  public String topic(int origin) {
    return topics.get(source(origin));
  }

  /** The batch's range that holds this origin's records. */
  public Optional<MessageRange> range(Batch batch, int origin) {
    return origin == NONE
        ? Optional.empty()
        : batch.ranges(table(origin)).stream()
            .filter(range -> range.partition() == partition(origin))
            .findFirst();
  }
}
