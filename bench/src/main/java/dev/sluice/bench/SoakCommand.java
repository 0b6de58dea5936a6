package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.bench.Footprint.Measure;
import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a live job with Spark's UI on, and compares its last third with its middle one. */
@Command(
    name = "soak",
    description = "Fails unless a job's heap, threads, connections and files stay flat.")
final class SoakCommand implements Callable<Integer> {
  private static final int SAMPLES_A_THIRD = 5;
  private static final Duration POLL = Duration.ofSeconds(1);

  @Option(names = "--minutes", description = "How long to run. The first third is the warm-up.")
  int minutes = 30;

  @Option(names = "--rate", description = "Records a second, to each of two topics.")
  int rate = 250;

  @Override
  public Integer call() throws Exception {
    try (Sandbox sandbox = Sandbox.builder().start()) {
      Servers servers = Servers.of(sandbox);
      servers.loadCustomers();
      Run run = Run.create("soak", servers, "soak");
      SteadyFeed feed = new SteadyFeed(run, rate, minutes * 60);
      Path temporary = Files.createDirectory(run.directory().resolve("tmp"));
      try (LiveJob job = new LiveJob(launch(run, temporary), run)) {
        job.await("start", POLL, () -> Files.readString(job.log()).contains("Starting at"));
        CompletableFuture<Void> feeding = CompletableFuture.runAsync(feed);
        List<Map<Measure, Long>> samples =
            watch(job, new Footprint(job.process().pid(), temporary), run);
        feeding.get();
        job.await("keep up", POLL, feed::isCommitted);
        System.out.printf("%n%s%n", feed.check());
        return Arrays.stream(Measure.values()).filter(each -> !isFlat(each, samples)).count() == 0
            ? 0
            : 1;
      }
    }
  }

  private static Launch launch(Run run, Path temporary) throws IOException {
    run.write("changes.avsc", AvroOrders.CHANGE.toString());
    Map<String, Object> sql = Map.of("SQL", StatefulQuery.TUMBLING.sparkSql);
    String file = run.write("job.json", run.fill(Project.resource("sluice-soak.json"), sql));
    return Engine.sluice(List.of("run", file), List.of("-Xmx1g", "-Djava.io.tmpdir=" + temporary));
  }

  private List<Map<Measure, Long>> watch(LiveJob job, Footprint footprint, Run run)
      throws IOException, InterruptedException {
    System.out.println("The job's log and heap histograms are in " + run.directory() + "\n");
    System.out.println("| second | " + cells(measure -> measure.label) + " | cores |");
    List<Map<Measure, Long>> samples = new ArrayList<>();
    long period = TimeUnit.MINUTES.toNanos(minutes) / (3 * SAMPLES_A_THIRD);
    long began = System.nanoTime();
    long cpu = cpuNanos(job);
    while (samples.size() < 3 * SAMPLES_A_THIRD) {
      long due = (samples.size() + 1) * period;
      job.pause(Duration.ofNanos(began + due - System.nanoTime()));
      long second = TimeUnit.NANOSECONDS.toSeconds(due);
      Map<Measure, Long> sample =
          footprint.sample(run.directory().resolve("heap-" + second + ".txt"));
      samples.add(sample);
      long used = cpuNanos(job) - cpu;
      cpu += used;
      System.out.printf(
          "| %d | %s | %.2f |%n",
          second, cells(each -> "%,d".formatted(sample.get(each))), (double) used / period);
    }
    return samples;
  }

  private static String cells(Function<Measure, String> cell) {
    return Arrays.stream(Measure.values()).map(cell).collect(joining(" | "));
  }

  private static long cpuNanos(LiveJob job) {
    return job.process().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static boolean isFlat(Measure measure, List<Map<Measure, Long>> samples) {
    long middle = median(measure, samples.subList(SAMPLES_A_THIRD, 2 * SAMPLES_A_THIRD));
    long last = median(measure, samples.subList(2 * SAMPLES_A_THIRD, samples.size()));
    boolean flat = last - middle <= measure.slack;
    System.out.printf(
        "%s %s: %,d in the middle third, %,d in the last; it may rise by %,d%n",
        flat ? "flat   " : "GROWING", measure.label, middle, last, measure.slack);
    return flat;
  }

  private static long median(Measure measure, List<Map<Measure, Long>> samples) {
    return samples.stream()
        .map(sample -> sample.get(measure))
        .sorted()
        .toList()
        .get(samples.size() / 2);
  }
}
