package dev.sluice.bench;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;

/**
 * One run of one engine. Its name is also that of its table and its consumer group, and of the
 * directory that keeps its job and its log.
 */
record Run(String name, Servers servers, String topic) {
  static Run create(String label, Servers servers, String topic) throws IOException {
    Run run = named(label, servers, topic);
    servers.hbase().createTable(run.name);
    return run;
  }

  /** A run that writes to a topic of its name instead. */
  static Run toTopic(String label, Servers servers, String topic, int partitions)
      throws IOException {
    Run run = named(label, servers, topic);
    servers.kafka().createTopic(run.name, partitions);
    return run;
  }

  private static Run named(String label, Servers servers, String topic) throws IOException {
    Run run = new Run(label + "_" + System.currentTimeMillis(), servers, topic);
    Files.createDirectories(run.directory());
    return run;
  }

  Path directory() {
    return Project.ROOT.resolve("bench/target/runs").resolve(name);
  }

  String write(String file, String text) throws IOException {
    return Files.writeString(directory().resolve(file), text).toString();
  }

  /** Fills in the {@code ${NAME}} places of a job. */
  String fill(String template, Map<String, Object> more) {
    Map<String, Object> values = new HashMap<>(more);
    values.put("NAME", name);
    values.put("TOPIC", topic);
    values.put("KAFKA", servers.bootstrapServers());
    values.put("ZK", servers.hbase().quorum());
    values.put("RARE_QUANTITY", Order.RARE_QUANTITY);
    return StringSubstitutor.replace(template, values);
  }

  /** The arguments with which Sluice works off the topic with the named job. */
  List<String> sluiceArguments(String job) throws IOException {
    write("changes.avsc", AvroOrders.CHANGE.toString());
    return sluiceArguments(job, Map.of());
  }

  List<String> sluiceArguments(String job, Map<String, Object> values) throws IOException {
    String file = write("job.json", fill(Project.resource("sluice-" + job + ".json"), values));
    return List.of("run", file, "--until-caught-up");
  }

  void checkCommitted() {
    var committed = servers.kafka().committed(name);
    var ends = servers.kafka().endOffsets(topic);
    if (!committed.equals(ends)) {
      throw new IllegalStateException(name + " committed " + committed + ", not " + ends);
    }
  }

  /** Runs a process to its end, and fails unless it succeeds. */
  Cost execute(Launch launch) throws IOException, InterruptedException {
    return launch.execute(directory());
  }
}
