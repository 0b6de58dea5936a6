package dev.sluice.bench;

import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.JsonOrders;
import dev.sluice.bench.orders.Query;
import dev.sluice.bench.orders.TableModel;
import dev.sluice.sandbox.Sandbox;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What a user waits for: a live job's first commit, {@code check} and {@code try}. */
@Command(name = "start", description = "Times the first commit, check and try.")
final class StartCommand implements Callable<Integer> {
  private static final int TRIED_RECORDS = 10;

  @Option(names = "--runs", description = "Measured runs of each, after one that is not.")
  int runs = 3;

  @Override
  public Integer call() throws Exception {
    Map<String, List<Cost>> costs = new LinkedHashMap<>();
    try (Sandbox sandbox = Sandbox.builder().start()) {
      Servers servers = Servers.of(sandbox);
      servers.loadCustomers();
      String topic = servers.topic(History.LIFECYCLE, Race.START_UP_RECORDS, 4);
      for (int round = 0; round <= runs; round++) {
        Run run = Run.create("start", servers, topic);
        costs.computeIfAbsent("First commit", key -> new ArrayList<>()).add(firstCommit(run));
        costs.computeIfAbsent("`check`", key -> new ArrayList<>()).add(check(run));
        costs.computeIfAbsent("`try`", key -> new ArrayList<>()).add(trial(run));
      }
    }
    System.out.println("| From the launch to | Median, s |\n|---|--:|");
    costs.forEach((what, all) ->
        System.out.printf(
            Locale.ROOT,
            "| %s | %.1f |%n",
            what,
            Cost.median(all.subList(1, all.size())).seconds()));
    return 0;
  }

  private static Cost firstCommit(Run run) throws Exception {
    Launch launch = Engine.SLUICE.live(run, 1_000, List.of());
    long began = System.nanoTime();
    try (LiveJob job = new LiveJob(launch, run)) {
      job.await(
          "commit", Duration.ofMillis(50), () -> Files.readString(job.log()).contains("Batch 1:"));
      Cost cost = new Cost((System.nanoTime() - began) / 1e9, 0);
      run.checkCommitted();
      new TableModel(History.LIFECYCLE, Race.START_UP_RECORDS, Query.LOOKUP)
          .check(run.servers().hbase(), run.name());
      return cost;
    }
  }

  private static Cost check(Run run) throws Exception {
    return run.execute(Engine.sluice(List.of("check", "job.json"), List.of()));
  }

  private static Cost trial(Run run) throws Exception {
    StringBuilder lines = new StringBuilder();
    List<String> ids = new ArrayList<>();
    History.INSERTS.replay(
        TRIED_RECORDS,
        change -> {
          ids.add(change.order().id());
          lines.append(
              "{\"op_type\": \"I\", \"after\": %s}\n".formatted(JsonOrders.image(change.after())));
        });
    String input = "orders=" + run.write("orders.jsonl", lines.toString());
    Cost cost = run.execute(Engine.sluice(List.of("try", "job.json", "--input", input), List.of()));
    String printed = Files.readString(run.directory().resolve("engine.log"));
    if (!ids.stream().allMatch(printed::contains)) {
      throw new IllegalStateException("try did not print every order:\n" + printed);
    }
    return cost;
  }
}
