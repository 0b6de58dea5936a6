package dev.sluice.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.Order;
import dev.sluice.bench.orders.Query;
import dev.sluice.bench.orders.TableModel;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.hadoop.hbase.util.Bytes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Submits one job to each of several Spark installations, and checks all that it leaves. */
@Command(name = "compat", description = "Checks bundles under real spark-submit against a model.")
final class CompatibilityCommand implements Callable<Integer> {
  private static final int RECORDS = 15_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  @Option(
      names = "--on",
      arity = "3",
      required = true,
      hideParamSyntax = true,
      paramLabel = "BUNDLE SPARK_HOME JAVA_HOME",
      description = "A bundle, and the Spark and Java to run it on.")
  List<Path> installations;

  @Override
  public Integer call() throws IOException, InterruptedException {
    int status = 0;
    try (Sandbox sandbox = Sandbox.builder().start()) {
      Servers servers = Servers.of(sandbox);
      servers.loadCustomers();
      String topic = servers.topic(History.DELETES, RECORDS, 3);
      for (int i = 0; i < installations.size(); i += 3) {
        Path bundle = installations.get(i);
        Run run = Run.create("compat", servers, topic);
        try {
          submit(run, bundle, installations.get(i + 1), installations.get(i + 2));
          check(run);
          System.out.println("ok      " + bundle.getFileName());
        } catch (IllegalStateException e) {
          System.out.println("FAILED  " + bundle.getFileName() + ": " + e.getMessage());
          status = 1;
        }
      }
      carryState(servers);
    }
    return status;
  }

  /** Each installation goes on from the state that the one before it left. */
  private void carryState(Servers servers) throws IOException, InterruptedException {
    CarriedState job = new CarriedState(servers);
    for (int i = 0; i < installations.size(); i += 3) {
      List<Path> on = installations.subList(i, i + 3);
      Function<List<String>, Launch> submit =
          arguments -> launch(on.get(0), on.get(1), on.get(2), arguments);
      job.runNextPart(submit);
      if (i + 3 == installations.size()) {
        job.finishAndCheck(submit);
      }
    }
    System.out.println("ok      state carried from each to the next");
  }

  private static void submit(Run run, Path bundle, Path sparkHome, Path javaHome)
      throws IOException, InterruptedException {
    run.servers().hbase().createTable(run.name() + "_shuffled");
    run.servers().kafka().createTopic(run.name() + "_changes", 2);
    run.servers().kafka().createTopic(run.name() + "_counts", 1);
    run.execute(launch(bundle, sparkHome, javaHome, run.sluiceArguments("compatibility")));
  }

  private static Launch launch(Path bundle, Path sparkHome, Path javaHome, List<String> arguments) {
    String spark = sparkHome.toAbsolutePath().toString();
    List<String> command = new ArrayList<>();
    command.addAll(List.of(spark + "/bin/spark-submit", "--master", "local[2]"));
    command.add(bundle.toAbsolutePath().toString());
    command.addAll(arguments);
    return new Launch(
        command, Map.of("SPARK_HOME", spark, "JAVA_HOME", javaHome.toAbsolutePath().toString()));
  }

  private static void check(Run run) throws IOException {
    TableModel table = new TableModel(History.DELETES, RECORDS, Query.LOOKUP);
    table.check(run.servers().hbase(), run.name());
    table.check(run.servers().hbase(), run.name() + "_shuffled");
    checkChanges(run);
    checkCounts(run);
    run.checkCommitted();
  }

  /** Each order's inserts and updates, joined, once each and in order. */
  private static void checkChanges(Run run) throws IOException {
    Map<String, List<JsonNode>> expected = new HashMap<>();
    History.DELETES.replay(
        RECORDS,
        change -> {
          Order order = change.after();
          if (order != null) {
            var value =
                Map.of("id", order.id(), "status", order.status(), "name", order.customer().name());
            expected
                .computeIfAbsent(order.id(), id -> new ArrayList<>())
                .add(JSON.valueToTree(value));
          }
        });
    Map<String, List<JsonNode>> actual = valuesByKey(run, "_changes");
    requireEqual("The number of keys sent", actual.size(), expected.size());
    expected.forEach(
        (id, values) ->
            requireEqual("What was sent for " + id, actual.getOrDefault(id, List.of()), values));
  }

  /** The counts of all batches add up to the whole history's. */
  private static void checkCounts(Run run) throws IOException {
    Map<String, Integer> expected = new HashMap<>();
    History.DELETES.replay(RECORDS, change -> expected.merge(change.operation(), 1, Integer::sum));
    Map<String, Integer> actual = new HashMap<>();
    valuesByKey(run, "_counts")
        .forEach(
            (kind, counts) ->
                actual.put(kind, counts.stream().mapToInt(c -> c.path("changes").asInt()).sum()));
    requireEqual("The count by operation", actual, expected);
  }

  private static Map<String, List<JsonNode>> valuesByKey(Run run, String suffix)
      throws IOException {
    Map<String, List<JsonNode>> values = new HashMap<>();
    for (var record : run.servers().kafka().readAll(run.name() + suffix)) {
      values
          .computeIfAbsent(Bytes.toString(record.key()), key -> new ArrayList<>())
          .add(JSON.readTree(record.value()));
    }
    return values;
  }

  private static void requireEqual(String what, Object actual, Object expected) {
    if (!actual.equals(expected)) {
      throw new IllegalStateException(what + " is " + actual + ", not " + expected);
    }
  }
}
