package dev.sluice.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.conf.Job;
import dev.sluice.offsets.Commit;
import dev.sluice.offsets.CommitRecord;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Move;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Partition;
import dev.sluice.offsets.PartitionLag;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** What the {@code offsets} commands print. */
final class OffsetsReport {
  private static final String NONE = "-";

  private final Job job;
  private final JobOffsets offsets;
  private final PrintStream out;

  OffsetsReport(Job job, JobOffsets offsets, PrintStream out) {
    this.job = job;
    this.offsets = offsets;
    this.out = out;
  }

  void lagTable() {
    Optional<CommitRecord> stored = offsets.store().read();
    List<PartitionLag> lags = lags(stored);
    Instant now = Instant.now();
    out.println(stored.map(record -> summary(record, now)).orElseGet(this::nothingStored));
    TextTable table =
        new TextTable("TOPIC", "PARTITION", "OFFSET", "BEGIN", "END", "LAG", "BEHIND");
    for (PartitionLag lag : lags) {
      table.add(
          lag.topic(),
          lag.partition(),
          lag.offset().map(String::valueOf).orElse(NONE),
          lag.begin(),
          lag.end(),
          lag.records().map(String::valueOf).orElse(lag.isLost() ? "LOST" : NONE),
          lag.age(now).map(OffsetsReport::spell).orElse(NONE));
    }
    table.print(out);
  }

  private String summary(CommitRecord record, Instant now) {
    return String.format(
        "Job '%s' is %s. Batch %s was committed at %s to %s.%s",
        job.name(),
        record.lease().isHeldAt(now) ? "running as " + record.lease().owner() : "not running",
        record.commit().batch(),
        spell(record.commit().time()),
        offsets.store(),
        record.attempt().isEmpty()
            ? ""
            : " The next batch is unfinished, and ends at " + record.attempt() + ".");
  }

  private String nothingStored() {
    return "Job '" + job.name() + "' has no offsets in " + offsets.store() + ".";
  }

  void lagJson() {
    Optional<CommitRecord> stored = offsets.store().read();
    List<PartitionLag> lags = lags(stored);
    Instant now = Instant.now();
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("job", job.name());
    json.put("running", stored.filter(record -> record.lease().isHeldAt(now)).isPresent());
    json.put("batch", stored.map(record -> record.commit().batch()).orElse(null));
    json.put("time", stored.map(record -> record.commit().time().toString()).orElse(null));
    ArrayNode partitions = json.putArray("partitions");
    for (PartitionLag lag : lags) {
      partitions
          .addObject()
          .put("topic", lag.topic())
          .put("partition", lag.partition())
          .put("offset", lag.offset().orElse(null))
          .put("begin", lag.begin())
          .put("end", lag.end())
          .put("lag", lag.records().orElse(null))
          .put("lagMillis", lag.age(now).map(Duration::toMillis).orElse(null))
          .put("lost", lag.isLost());
    }
    out.println(json);
  }

  private List<PartitionLag> lags(Optional<CommitRecord> stored) {
    return offsets.lag(stored.map(CommitRecord::offsets).orElse(Offsets.NONE));
  }

  void history(List<Commit> commits) {
    if (commits.isEmpty()) {
      out.println(nothingStored());
      return;
    }
    TextTable table = new TextTable("BATCH", "TIME", "REASON", "OFFSETS AFTER IT");
    for (Commit commit : commits) {
      table.add(
          commit.batch(),
          spell(commit.time()),
          commit.reason().name().toLowerCase(Locale.ROOT),
          commit.offsets());
    }
    table.print(out);
  }

  void move(Move move) {
    TextTable table = new TextTable("TOPIC", "PARTITION", "FROM", "TO", "EFFECT");
    for (Partition partition : move.snapshot().end().partitions()) {
      boolean had = move.from().has(partition);
      boolean has = move.to().has(partition);
      table.add(
          move.snapshot().label(partition.topic()),
          partition.number(),
          had ? move.from().at(partition) : NONE,
          has ? move.to().at(partition) : NONE,
          had && has ? effect(move.to().at(partition) - move.from().at(partition)) : NONE);
    }
    table.print(out);
  }

  private static String effect(long change) {
    if (change == 0) {
      return "stays";
    }
    return change < 0 ? "reads " + -change + " again" : "passes over " + change;
  }

  private String spell(Instant time) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        time.truncatedTo(ChronoUnit.SECONDS).atZone(job.timeZone()));
  }

  private static String spell(Duration age) {
    return DurationFormatUtils.formatDuration(age.toMillis(), "[d'd '][H'h '][m'm ']s's'", false);
  }
}
