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
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Measures how Sluice's time, memory and files follow the size of its state. */
@Command(
    name = "scale",
    description = "Measures batches under large state, and state over a long run.")
final class ScaleCommand {
  private static final int BATCH = 200_000;
  private static final int MEASURED_BATCHES = 20;
  private static final Pattern BATCH_LINE =
      Pattern.compile("Batch \\d+: ([\\d,]+) records in ([\\d.]+) s");
  private static final String SETTINGS =
      "\"batch.maxRecords\": " + BATCH + ", \"offsets.keep\": \"1s\",";
  private static final String GC_LOG = "-Xlog:gc:file=gc.log";

  /** The first batches insert the keys, and the measured ones update random keys among them. */
  @Command(
      name = "keys",
      description = "Times batches of one size under a running aggregate of so many keys.")
  void keys(@Parameters(arity = "1..*", paramLabel = "KEYS") List<Integer> sizes)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      for (int keys : sizes) {
        EventTopics topics = new EventTopics(servers.kafka(), "keys-" + keys, 2, 1).create();
        Random random = new Random(keys);
        for (int i = 0; i < keys + MEASURED_BATCHES * BATCH; i++) {
          Event event = new Event(i, "user-" + (i < keys ? i : random.nextInt(keys)), 1, 0);
          topics.send(topics.topic(), i % 2, event, i);
        }
        servers.kafka().producer().flush();
        Run run = Run.toTopic("keys", servers, topics.topic(), 2);
        sluice(run, "select k, count(*) n, sum(v) total from events group by k", "1g");
        List<double[]> batches = batches(run);
        double[] seconds =
            batches.subList(batches.size() - MEASURED_BATCHES, batches.size()).stream()
                .mapToDouble(batch -> batch[1] * BATCH / batch[0])
                .sorted()
                .toArray();
        System.out.printf(
            Locale.ROOT,
            "%,d keys, 1 GB heap: %,d updates take %.2f s (median), %.2f s (mean), %.2f s (most)%n",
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
      description = "Joins backlogs of two topics whose rates differ 1000 to 1, in a 512 MB heap.")
  void backlog(@Parameters(arity = "1..*", paramLabel = "RECORDS") List<Integer> sizes)
      throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      for (int records : sizes) {
        EventTopics topics =
            new EventTopics(servers.kafka(), "backlog-" + records, 2, 1000).create();
        topics.send(0, records);
        topics.end(records);
        Run run = Run.toTopic("backlog", servers, topics.topic(), 2);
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
          sluice(run, StatefulQuery.JOIN.sparkSql, "512m");
        } finally {
          watching.cancel(false);
          watcher.shutdown();
        }
        StatefulQuery.check(
            servers.kafka(), run.name(), StatefulQuery.JOIN.expected(records, 1000));
        System.out.printf(
            Locale.ROOT,
            "%,d records: at most %d MB of heap after a full collection, and %.1f MB of state files%n",
            records,
            mostHeap(run),
            mostBytes.get() / 1e6);
      }
    }
  }

  private static void sluice(Run run, String sql, String heap)
      throws IOException, InterruptedException {
    run.execute(
        Engine.sluice(
            run.sluiceArguments("stateful", Map.of("SQL", sql, "SETTINGS", SETTINGS)),
            List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+UseParallelGC", GC_LOG)));
  }

  /** Each batch's records and seconds. */
  private static List<double[]> batches(Run run) throws IOException {
    return BATCH_LINE
        .matcher(Files.readString(run.directory().resolve("engine.log")))
        .results()
        .map(
            line ->
                new double[] {
                  Double.parseDouble(line.group(1).replace(",", "")),
                  Double.parseDouble(line.group(2))
                })
        .toList();
  }

  private static int mostHeap(Run run) throws IOException {
    return Pattern.compile("Pause Full.*->(\\d+)M")
        .matcher(Files.readString(run.directory().resolve("gc.log")))
        .results()
        .mapToInt(line -> Integer.parseInt(line.group(1)))
        .max()
        .orElse(0);
  }

  /** Files come and go meanwhile. */
  private static long size(File file) {
    File[] inside = file.listFiles();
    return inside == null
        ? file.length()
        : Arrays.stream(inside).mapToLong(ScaleCommand::size).sum();
  }
}
