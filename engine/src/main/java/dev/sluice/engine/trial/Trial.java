package dev.sluice.engine.trial;

import static java.util.Objects.requireNonNull;

import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SinkJoinConf;
import dev.sluice.conf.TableConf;
import dev.sluice.core.Batch;
import dev.sluice.core.Counter;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Pulse;
import dev.sluice.core.StateKeeper;
import dev.sluice.engine.plan.HBaseTable;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.engine.plan.Planner;
import dev.sluice.engine.plan.Sessions;
import dev.sluice.engine.run.FailureMessages;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.hbase.HBaseLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a job's own plan on files, against destinations in memory. */
public final class Trial {
  private static final Logger LOG = LoggerFactory.getLogger(Trial.class);
  private static final long DEFAULT_BATCH_RECORDS = 50_000;

  private static final int STATE_BUCKETS = 2;

  private final Job job;
  private final Map<String, SourceFiles> sources = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, List<Path>> seeds = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, List<Path>> hive = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public Trial(Job job) {
    this.job = job;
    job.sources().forEach(source -> sources.put(source.table(), new SourceFiles(source)));
    job.tables().forEach(table -> seeds.put(table.name(), new ArrayList<>()));
    job.pipelines().stream()
        .flatMap(pipeline -> pipeline.sinks().stream())
        .forEach(sink ->
            sink.join()
                .map(SinkJoinConf::source)
                .ifPresent(table -> seeds.putIfAbsent(table, new ArrayList<>())));
  }

  /** Whether the name is one of {@link #tables}, or may be that of a Hive table in the SQL. */
  public boolean takes(String name) {
    Pattern joined =
        Pattern.compile("(?i)(\\bfrom|\\bjoin|,)\\s*(\\w+\\.)?" + Pattern.quote(name) + "\\b");
    return tables().contains(name)
        || job.hiveTables().stream().anyMatch(table -> table.name().equalsIgnoreCase(name))
        || job.pipelines().stream()
            .anyMatch(pipeline -> joined.matcher(pipeline.sql().replace("`", "")).find());
  }

  /** The sources and HBase tables, in any letter case. */
  public Set<String> tables() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(sources.keySet());
    names.addAll(seeds.keySet());
    return names;
  }

  public void add(String table, Path file) {
    SourceFiles source = sources.get(table);
    if (source != null) {
      source.add(file);
    } else {
      (seeds.containsKey(table) ? seeds : hive)
          .computeIfAbsent(table, name -> new ArrayList<>())
          .add(file);
    }
  }

  public void run(OutputStream out) throws IOException {
    SparkSession spark = Sessions.local(job);
    FileWarehouse warehouse = new FileWarehouse(spark, hive);
    try (MemoryDestinations memory = new MemoryDestinations(warehouse)) {
      PlannedJob planned =
          Planner.plan(job, spark, memory, source -> files(source.table()).read(job));
      warehouse.requireAllUsed();
      for (Map.Entry<String, List<Path>> seed : seeds.entrySet()) {
        Optional<HBaseTable> declared = job.table(seed.getKey()).map(this::withColumns);
        for (Path file : seed.getValue()) {
          memory
              .hbase()
              .mutate(
                  declared.map(table -> table.conf().table()).orElse(seed.getKey()),
                  new TableSeed(declared, job.timeZone()).read(file));
        }
      }
      planned.useScratchState(
          Paths.get(System.getProperty("java.io.tmpdir")).toUri().toString(), STATE_BUCKETS);
      try {
        process(planned);
      } catch (Exception e) {
        throw FailureMessages.explained(e);
      } finally {
        planned.state().ifPresent(StateKeeper::close);
      }
      report(planned, memory, new Report(out, job.timeZone()));
    }
  }

  private void process(PlannedJob planned) {
    int longest = sources.values().stream().mapToInt(SourceFiles::size).max().orElse(0);
    int step =
        (int)
            Math.min(DEFAULT_BATCH_RECORDS, job.batch().maxRecords().orElse(DEFAULT_BATCH_RECORDS));
    int stamps = planned.stampsFor(step);
    long stamp = 0;
    long bad = 0;
    long late = 0;
    for (int from = 0; from < longest; from += step) {
      Map<String, List<MessageRange>> ranges = new HashMap<>();
      stamp = Math.max(stamp + stamps, System.currentTimeMillis());
      Pulse pulse = Pulse.at(stamp);
      for (String table : planned.sources()) {
        ranges.put(table, files(table).ranges(from, step));
        pulse = pulse.with(table, 1, new BitSet());
      }
      Batch batch = new Batch(from / step + 1L, stamp, stamps, ranges);
      planned.state().ifPresent(state -> state.restore(state.written()));
      Map<Counter, Long> counts =
          planned.process(batch.with(from + step < longest ? pulse : pulse.asLast()), () -> {});
      late += counts.getOrDefault(Counter.LATE, 0L);
      bad +=
          counts.getOrDefault(Counter.SKIPPED, 0L) + counts.getOrDefault(Counter.DEAD_LETTERS, 0L);
    }
    if (late > 0) {
      LOG.warn("Late rows: {}", late);
    }
    if (bad > 0) {
      LOG.warn("Bad records: {}", bad);
    }
  }

  private void report(PlannedJob planned, MemoryDestinations memory, Report report)
      throws IOException {
    Map<String, HBaseLayout> byTable = new LinkedHashMap<>();
    planned.hbaseSinks().forEach(sink -> byTable.putIfAbsent(sink.conf().table(), sink));
    for (HBaseLayout sink : byTable.values()) {
      String table = sink.conf().table();
      Map<String, CellColumn> columns = new LinkedHashMap<>();
      planned.hbaseSinks().stream()
          .filter(other -> other.conf().table().equals(table))
          .flatMap(other -> other.columns().stream())
          .forEach(column -> columns.put(column.toString(), column));
      job.table(sink.conf().dest())
          .map(this::withColumns)
          .ifPresent(declared ->
              declared.cells().forEach(column -> columns.putIfAbsent(column.toString(), column)));
      report.table(sink, columns.values(), memory.hbase().rows(table));
    }
    for (Map.Entry<KafkaSinkConf, MemoryKafka> topic : memory.topics().entrySet()) {
      report.records(topic.getKey(), topic.getValue().sent());
    }
    report.deadLetters(memory.deadLetterRecords().sent());
    for (Map.Entry<String, List<String>> console : memory.printed().entrySet()) {
      report.console(console.getKey(), console.getValue());
    }
    report.flush();
  }

  private SourceFiles files(String table) {
    return requireNonNull(sources.get(table));
  }

  private HBaseTable withColumns(TableConf table) {
    return new HBaseTable(table, job.timeZone());
  }
}
