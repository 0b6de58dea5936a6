package dev.sluice.bench;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.Query;
import dev.sluice.bench.orders.TableModel;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The order lifecycle on a live job, with a reader that waits for some of the new rows. */
@Command(name = "latency", description = "Compares the time from a send to its row in HBase.")
final class LatencyCommand implements Callable<Integer> {
  private static final int WATCH_ONE_ORDER_IN = 20;
  private static final Duration LOOK_EVERY = Duration.ofMillis(10);

  @Mixin JvmOptions jvm;

  @Option(
      names = "--engines",
      split = ",",
      defaultValue = "sluice,spark",
      description = "Which engines to run, of these two.")
  List<Engine> engines;

  @Option(names = "--rate", description = "Records a second.")
  int rate = 5_000;

  @Option(names = "--interval", description = "Milliseconds between batches.")
  int interval = 100;

  @Option(names = "--seconds", description = "Of each run, after as long a warm-up.")
  int seconds = 45;

  @Option(names = "--runs", description = "Runs of each engine.")
  int runs = 3;

  @Option(names = "--warm-ups", description = "Unmeasured runs first, to warm the servers.")
  int warmUps = 1;

  @Override
  public Integer call() throws Exception {
    Map<Engine, List<List<Double>>> millis = new EnumMap<>(Engine.class);
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      servers.loadCustomers();
      for (int i = 0; i < warmUps; i++) {
        run(servers, engines.get(0), "latency-warm-up-" + i);
      }
      for (int round = 0; round < runs; round++) {
        for (Engine engine : engines) {
          List<Double> seen = run(servers, engine, "latency-" + engine.label() + "-" + round);
          System.err.println(row(engine, List.of(seen)));
          millis.computeIfAbsent(engine, key -> new ArrayList<>()).add(seen);
        }
      }
    }
    System.out.println(
        "| Engine | Rows timed in a run | Median, ms | p99, ms |\n|---|--:|--:|--:|");
    millis.forEach((engine, all) -> System.out.println(row(engine, all)));
    return 0;
  }

  private List<Double> run(Servers servers, Engine engine, String topic) throws Exception {
    servers.kafka().createTopic(topic, 4);
    Run run = Run.create("latency_" + engine.label(), servers, topic);
    Sightings sightings = new Sightings(servers.hbase(), run.name());
    int records = 2 * seconds * rate;
    try (LiveJob job = new LiveJob(engine.live(run, interval, jvm.all()), run)) {
      History.LIFECYCLE.replay(1, first -> servers.send(topic, first, AvroOrders.encode(first)));
      job.await("start", LOOK_EVERY, () -> !servers.hbase().rows(run.name()).isEmpty());
      CompletableFuture<Void> feed =
          CompletableFuture.runAsync(() -> feed(run, records, sightings));
      while (!feed.isDone()) {
        job.pause(LOOK_EVERY);
        sightings.look();
      }
      feed.get();
      job.await("write the watched rows", LOOK_EVERY, sightings::look);
      job.pause(Duration.ofSeconds(3));
    }
    new TableModel(History.LIFECYCLE, records, Query.LOOKUP).check(servers.hbase(), run.name());
    return sightings.millis();
  }

  private void feed(Run run, int records, Sightings sightings) {
    Pace pace = new Pace(rate, Duration.ofMillis(1));
    History.LIFECYCLE.replay(
        records,
        change -> {
          byte[] message = AvroOrders.encode(change);
          if (pace.next() >= records / 2
              && change.before() == null
              && change.order().number() % WATCH_ONE_ORDER_IN == 0) {
            sightings.expect(change.order().id());
          }
          run.servers().send(run.topic(), change, message);
        });
    run.servers().kafka().producer().flush();
  }

  /** The medians of the runs' own figures. */
  private static String row(Engine engine, List<List<Double>> runs) {
    return String.format(
        Locale.ROOT,
        "| %s | %,d | %.0f | %.0f |",
        engine.label(),
        runs.get(0).size(),
        Cost.median(runs, millis -> percentile(millis, 50)),
        Cost.median(runs, millis -> percentile(millis, 99)));
  }

  private static double percentile(List<Double> millis, int percent) {
    return millis.stream().sorted().toList().get(millis.size() * percent / 100);
  }
}
