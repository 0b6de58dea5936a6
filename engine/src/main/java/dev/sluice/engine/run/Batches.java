package dev.sluice.engine.run;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.Batch;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Pulse;
import dev.sluice.offsets.Attempt;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Partition;
import dev.sluice.offsets.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a recorded attempt into each source's ranges, less the records of {@code --skip}. */
final class Batches {
  private final List<SourceConf> sources;
  private final List<Offsets> skips;

  Batches(List<SourceConf> sources, List<Offsets> skips) {
    this.sources = sources;
    this.skips = skips;
  }

  Batch of(Attempt attempt, Snapshot snapshot) {
    Map<String, List<MessageRange>> ranges = new HashMap<>();
    for (SourceConf source : sources) {
      List<MessageRange> own = new ArrayList<>();
      for (Partition partition :
          attempt.until().in(snapshot.topicOf(source.table())).partitions()) {
        own.add(
            new KafkaRange(
                source.kafka(),
                partition,
                attempt.from().at(partition),
                attempt.until().at(partition),
                skipped(attempt, partition)));
      }
      ranges.put(source.table(), own);
    }
    Batch batch = new Batch(attempt.batch(), attempt.firstStamp(), attempt.stamps(), ranges);
    return attempt.note().isEmpty() ? batch : batch.with(Pulse.parse(attempt.note()));
  }

  long skipped(Attempt attempt) {
    return attempt.until().partitions().stream()
        .mapToLong(partition -> skipped(attempt, partition).length)
        .sum();
  }

  private long[] skipped(Attempt attempt, Partition partition) {
    return skips.stream()
        .filter(skip -> skip.has(partition))
        .mapToLong(skip -> skip.at(partition))
        .filter(offset -> offset >= attempt.from().at(partition))
        .filter(offset -> offset < attempt.until().at(partition))
        .distinct()
        .sorted()
        .toArray();
  }
}
