package dev.sluice.bench;

import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Measures how Sluice's time, memory and files follow the size of its state. */
@Command(
    name = "scale",
    description = "Measures batches under large state, and state over a long run.")
final class ScaleCommand {
  private static final int BATCH = 200_000;
  private static final int WARMING_BATCHES = 10;
  private static final int MEASURED_BATCHES = 40;
  private static final int RARE_REPLIES = 1000;
  private static final Pattern BATCH_LINE =
      Pattern.compile("Batch \\d+: ([\\d,]+) records in ([\\d.]+) s");
  private static final String SETTINGS =
      "\"batch.maxRecords\": " + BATCH + ", \"offsets.keep\": \"1s\",";

  /** Only a full collection shows what is live. */
  private static final List<String> WATCHED_HEAP =
      List.of("-Xlog:gc:file=gc.log", "-Dspark.cleaner.periodicGC.interval=2s");

  /** The first batches insert the keys, and the measured ones update random keys among them. */
  @Command(
      name = "keys",
      description = "Times batches of one size under a running aggregate of so many keys.")
  void keys(@Parameters(arity = "1..*", paramLabel = "KEYS") List<Integer> sizes)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      for (int keys : sizes) {
        ManyKeys input =
            new ManyKeys(
                servers.kafka(),
                "keys-" + keys,
                keys,
                (WARMING_BATCHES + MEASURED_BATCHES) * BATCH);
        Run run = Run.toTopic("keys", servers, input.topic(), 2);
        run.execute(
            Engine.sluice(run.sluiceArguments("keys", Map.of("SETTINGS", SETTINGS)), heap("1g")));
        input.check(run.name());
        List<double[]> batches = batches(run);
        double[] seconds =
            batches.subList(batches.size() - MEASURED_BATCHES, batches.size()).stream()
                .mapToDouble(batch -> batch[1] * BATCH / batch[0])
                .sorted()
                .toArray();
        System.out.printf(
            Locale.ROOT,
            "%,d keys, 1 GB heap: %,d updates take %.2f s (median), %.2f s (mean), %.2f s (most); every key is right%n",
            keys,
            BATCH,
            seconds[seconds.length / 2],
            Arrays.stream(seconds).average().orElseThrow(),
            seconds[seconds.length - 1]);
      }
    }
  }

  @Command(
      name = "backlog",
      description =
          "Works off backlogs in a 512 MB heap: sessions, and a join of two topics whose rates differ 1000 to 1.")
  void backlog(@Parameters(arity = "1..*", paramLabel = "RECORDS") List<Integer> sizes)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      for (int records : sizes) {
        EventTopics topics =
            new EventTopics(servers.kafka(), "backlog-" + records, 2, RARE_REPLIES).create();
        topics.send(0, records);
        topics.end(records);
        for (StatefulQuery query : List.of(StatefulQuery.JOIN, StatefulQuery.SESSION)) {
          Run run = Run.toTopic("backlog", servers, topics.topic(), 2);
          long mostBytes = runWatchingFiles(run, query);
          StatefulQuery.check(servers.kafka(), run.name(), query.expected(records, RARE_REPLIES));
          System.out.printf(
              Locale.ROOT,
              "%s, %,d records: at most %d MB of live heap, and %.1f MB of state files; every row is right%n",
              query.label(),
              records,
              mostHeap(run),
              mostBytes / 1e6);
        }
      }
    }
  }

  private static long runWatchingFiles(Run run, StatefulQuery query)
      throws IOException, InterruptedException {
    AtomicLong mostBytes = new AtomicLong();
    ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
    File state = run.directory().resolve("state/state").toFile();
    var watching =
        watcher.scheduleAtFixedRate(
            () -> mostBytes.accumulateAndGet(size(state), Math::max),
            0,
            100,
            TimeUnit.MILLISECONDS);
    try {
      run.execute(
          Engine.sluice(
              run.sluiceArguments("stateful", Map.of("SQL", query.sparkSql, "SETTINGS", SETTINGS)),
              Stream.concat(heap("512m").stream(), WATCHED_HEAP.stream()).toList()));
    } finally {
      watching.cancel(false);
      watcher.shutdown();
    }
    return mostBytes.get();
  }

  private static List<String> heap(String size) {
    return List.of("-Xms" + size, "-Xmx" + size, "-XX:+UseParallelGC");
  }

  /** Each batch's records and seconds. */
  private static List<double[]> batches(Run run) throws IOException {
    return BATCH_LINE
        .matcher(Files.readString(run.directory().resolve("engine.log")))
        .results()
        .map(line ->
            new double[] {
              Double.parseDouble(line.group(1).replace(",", "")), Double.parseDouble(line.group(2))
            })
        .toList();
  }

  private static int mostHeap(Run run) throws IOException {
    return Pattern.compile("Pause Full.*->(\\d+)M")
        .matcher(Files.readString(run.directory().resolve("gc.log")))
        .results()
        .mapToInt(line -> Integer.parseInt(line.group(1)))
        .max()
        .orElseThrow();
  }

  /** Files come and go meanwhile. */
  private static long size(File file) {
    File[] inside = file.listFiles();
    return inside == null
        ? file.length()
        : Arrays.stream(inside).mapToLong(ScaleCommand::size).sum();
  }
}
