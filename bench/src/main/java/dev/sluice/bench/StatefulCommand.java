package dev.sluice.bench;

import dev.sluice.bench.peers.StatefulStreamingJob;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares the engines on windows and a stream join, from Kafka to Kafka. */
@Command(name = "stateful", description = "Compares the engines on windows and a stream join.")
final class StatefulCommand implements Callable<Integer> {
  private static final int REPLY_TO_ONE_IN = 4;

  @Mixin EngineOptions options;

  @Option(
      names = "--queries",
      split = ",",
      defaultValue = "tumbling,session,join",
      description = "Which queries to run.")
  List<StatefulQuery> queries;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> rows = new ArrayList<>();
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      List<Integer> sizes = List.of(Comparison.START_UP_RECORDS, options.records);
      for (int records : sizes) {
        EventTopics topics =
            new EventTopics(
                    servers.kafka(), "events-" + records, options.partitions, REPLY_TO_ONE_IN)
                .create();
        topics.send(0, records);
        topics.end(records);
      }
      for (StatefulQuery query : queries) {
        List<StatefulQuery.Digest> expected =
            sizes.stream().map(records -> query.expected(records, REPLY_TO_ONE_IN)).toList();
        Map<Engine, List<Cost>> startUp = new EnumMap<>(Engine.class);
        Map<Engine, List<Cost>> whole = new EnumMap<>(Engine.class);
        for (int round = 0; round < options.runs; round++) {
          for (Engine engine : options.engines) {
            startUp
                .computeIfAbsent(engine, key -> new ArrayList<>())
                .add(run(servers, engine, query, sizes.get(0), expected.get(0)));
            whole
                .computeIfAbsent(engine, key -> new ArrayList<>())
                .add(run(servers, engine, query, sizes.get(1), expected.get(1)));
          }
        }
        whole.forEach(
            (engine, costs) ->
                rows.add(
                    Comparison.row(
                        query.label(),
                        engine,
                        options.records,
                        costs,
                        startUp.getOrDefault(engine, List.of()))));
      }
    }
    System.out.println(Comparison.heading());
    rows.forEach(System.out::println);
    return 0;
  }

  private Cost run(
      Servers servers,
      Engine engine,
      StatefulQuery query,
      int records,
      StatefulQuery.Digest expected)
      throws IOException, InterruptedException {
    Run run =
        Run.toTopic(
            query.label() + "_" + engine.label(), servers, "events-" + records, options.partitions);
    Cost cost = run.execute(launch(engine, run, query));
    StatefulQuery.check(servers.kafka(), run.name(), expected);
    System.err.printf(
        Locale.ROOT,
        "%-9s %-6s %,10d records %6.1f s, %6.1f s of CPU, %,d rows right%n",
        query.label(),
        engine.label(),
        records,
        cost.seconds(),
        cost.cpuSeconds(),
        expected.count);
    return cost;
  }

  private Launch launch(Engine engine, Run run, StatefulQuery query) throws IOException {
    List<String> jvm = options.jvmOptions();
    return switch (engine) {
      case SLUICE ->
          Engine.sluice(
              run.sluiceArguments("stateful", Map.of("SQL", query.sparkSql, "SETTINGS", "")), jvm);
      case FLINK -> {
        List<String> checkpointed = new ArrayList<>(jvm);
        checkpointed.add("-Dcheckpoints=" + run.directory().resolve("checkpoints").toUri());
        yield Engine.flink(
            run,
            run.fill(Project.resource("flink-stateful.sql"), Map.of("SQL", query.flinkSql)),
            checkpointed);
      }
      case SPARK ->
          Engine.spark(
              StatefulStreamingJob.class,
              List.of(
                  run.servers().bootstrapServers(),
                  run.topic(),
                  run.name(),
                  Event.COLUMNS,
                  query.sparkSql),
              jvm);
    };
  }
}
