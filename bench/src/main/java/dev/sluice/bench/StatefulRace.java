package dev.sluice.bench;

import dev.sluice.bench.peers.StatefulStreamingJob;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A window or a stream join, from Kafka to Kafka. */
final class StatefulRace implements Race {
  private static final int REPLY_TO_ONE_IN = 4;

  private final Servers servers;
  private final StatefulQuery query;
  private final RunOptions options;
  private final int partitions;
  private final Map<Integer, StatefulQuery.Digest> models = new HashMap<>();

  StatefulRace(Servers servers, StatefulQuery query, RunOptions options) {
    this.servers = servers;
    this.query = query;
    this.options = options;
    // Flink's watermark alignment fails when one of a reader's several partitions has ended.
    this.partitions =
        query == StatefulQuery.JOIN
            ? Runtime.getRuntime().availableProcessors()
            : options.partitions;
  }

  @Override
  public Cost run(Contestant engine, int records) throws IOException, InterruptedException {
    StatefulQuery.Digest model =
        models.computeIfAbsent(records, size -> query.expected(size, REPLY_TO_ONE_IN));
    Run run = Run.toTopic(query.label() + "_" + engine.label(), servers, load(records), partitions);
    PageCache.load(servers.kafka(), run.topic());
    Cost cost = run.execute(launch((Engine) engine, run));
    StatefulQuery.check(servers.kafka(), run.name(), model);
    return cost;
  }

  private String load(int records) {
    String topic = "events-" + records + "-" + partitions;
    if (!servers.kafka().hasTopic(topic)) {
      EventTopics topics =
          new EventTopics(servers.kafka(), topic, partitions, REPLY_TO_ONE_IN).create();
      topics.send(0, records);
      topics.end(records);
    }
    return topic;
  }

  private Launch launch(Engine engine, Run run) throws IOException {
    List<String> jvm = options.jvm.all();
    return switch (engine) {
      case SLUICE ->
          Engine.sluice(
              run.sluiceArguments("stateful", Map.of("SQL", query.sparkSql, "SETTINGS", "")), jvm);
      case FLINK -> {
        jvm.add("-Dcheckpoints=" + run.directory().resolve("checkpoints").toUri());
        yield Engine.flink(
            run,
            run.fill(Project.resource("flink-stateful.sql"), Map.of("SQL", query.flinkSql)),
            jvm);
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
