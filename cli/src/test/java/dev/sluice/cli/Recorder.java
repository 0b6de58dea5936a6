package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.conf.Job;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Batch;
import dev.sluice.core.BatchProcessor;
import dev.sluice.core.Counter;
import dev.sluice.core.Message;
import dev.sluice.core.MessageRange;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A processor that notes what the batch loop hands it, and whose sink a test can make fail. */
final class Recorder implements BatchProcessor {
  static final int STAMPS = 2;

  record Seen(String table, int partition, long offset, long time, String value) {}

  record Try(long number, long firstStamp, List<Seen> records) {}

  private final Job job;
  private final Consumer<Try> sink;
  private final List<Try> tries = new CopyOnWriteArrayList<>();

  Recorder(Job job) {
    this(job, attempt -> {});
  }

  Recorder(Job job, Consumer<Try> sink) {
    this.job = job;
    this.sink = sink;
  }

  Recorder catchUp() {
    new JobRun(job, Scope.untilCaughtUp(), spark -> this).run();
    return this;
  }

  RunningJob start() {
    return new RunningJob(new JobRun(job, Scope.live(), spark -> this));
  }

  List<Try> tries() {
    return tries;
  }

  List<Seen> records() {
    return tries.stream().flatMap(attempt -> attempt.records().stream()).toList();
  }

  List<String> values() {
    return records().stream().map(Seen::value).toList();
  }

  @Override
  public Set<String> sources() {
    return job.sources().stream().map(SourceConf::table).collect(Collectors.toSet());
  }

  @Override
  public int stampsFor(long records) {
    return STAMPS;
  }

  @Override
  public Map<Counter, Long> process(Batch batch, Runnable afterSink) {
    List<Seen> records = new ArrayList<>();
    for (SourceConf source : job.sources()) {
      batch.ranges(source.table()).forEach(range -> read(source.table(), range, records));
    }
    Try attempt = new Try(batch.number(), batch.firstStamp(), records);
    tries.add(attempt);
    sink.accept(attempt);
    afterSink.run();
    return Map.of(Counter.RECORDS, (long) records.size());
  }

  private static void read(String table, MessageRange range, List<Seen> records) {
    try (MessageRange.Reader reader = range.open()) {
      for (Message each = reader.next(); each != null; each = reader.next()) {
        String value = new String(each.value(), UTF_8);
        records.add(new Seen(table, range.partition(), each.offset(), each.timestamp(), value));
      }
    }
  }
}
