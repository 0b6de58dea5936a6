package dev.sluice.bench;

import dev.sluice.bench.orders.TableModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One workload, run by each engine in turn. */
final class Comparison {
  /** So few that a run over them costs only the engine's start and stop. */
  static final int START_UP_RECORDS = 2_000;

  private final Servers servers;
  private final Workload workload;
  private final RunOptions options;
  private final Input whole;
  private final Input startUp;

  private record Input(
      int records, String topic, TableModel model, Map<Contestant, List<Cost>> costs) {
    List<Cost> costsOf(Contestant engine) {
      return costs.computeIfAbsent(engine, key -> new ArrayList<>());
    }
  }

  Comparison(Servers servers, Workload workload, RunOptions options) throws IOException {
    this.servers = servers;
    this.workload = workload;
    this.options = options;
    whole = input(options.records);
    startUp = input(START_UP_RECORDS);
  }

  void measure() throws IOException, InterruptedException {
    List<Contestant> order = workload.contestants(options.engines);
    for (int i = 0; i < options.warmUps; i++) {
      run(order.get(i % order.size()), whole, "warm-up");
    }
    for (int round = 1; round <= options.runs; round++) {
      for (Contestant engine : order) {
        startUp.costsOf(engine).add(run(engine, startUp, "start-up"));
        whole.costsOf(engine).add(run(engine, whole, "run " + round));
      }
      Collections.rotate(order, -1);
    }
  }

  static String heading() {
    return """
        | Workload | Engine | Whole process, s (range) | Start-up, s | Records/s, whole \
        | Records/s after start-up | CPU s per million after start-up |
        |---|---|--:|--:|--:|--:|--:|""";
  }

  /** The engine's medians, as a row under {@link #heading}. */
  String row(Contestant engine) {
    return row(
        workloadLabel(), engine, whole.records, whole.costsOf(engine), startUp.costsOf(engine));
  }

  static String row(
      String workload, Contestant engine, int all, List<Cost> whole, List<Cost> startUp) {
    var range = whole.stream().mapToDouble(Cost::seconds).summaryStatistics();
    Cost total = Cost.median(whole);
    Cost fixed = Cost.median(startUp);
    Cost work = total.minus(fixed);
    double records = all - START_UP_RECORDS;
    // A difference of under a second is mostly the noise of starting a JVM.
    String rates =
        work.seconds() < 1
            ? "too short | too short"
            : format("%,.0f | %.1f", records / work.seconds(), work.cpuSeconds() * 1e6 / records);
    return format(
        "| %s | %s | %.1f (%.1f-%.1f) | %.1f | %,.0f | %s |",
        workload,
        engine.label(),
        total.seconds(),
        range.getMin(),
        range.getMax(),
        fixed.seconds(),
        all / total.seconds(),
        rates);
  }

  private Cost run(Contestant engine, Input input, String purpose)
      throws IOException, InterruptedException {
    String label = workloadLabel() + "_" + engine.label();
    Run run =
        workload.query.writesToKafka()
            ? Run.toTopic(label, servers, input.topic, options.partitions)
            : Run.create(label, servers, input.topic);
    Cost cost = run.execute(engine.launch(run, workload, options.jvmOptions()));
    if (workload.query.writesToKafka()) {
      input.model.check(servers.kafka(), run.name());
    } else {
      input.model.check(servers.hbase(), run.name());
      servers.hbase().dropTable(run.name());
    }
    if (engine == Engine.SLUICE) {
      run.checkCommitted();
    }
    System.err.println(
        format(
            "%-9s %-6s %-8s %6.1f s, %6.1f s of CPU, %,d rows right; %s",
            workloadLabel(),
            engine.label(),
            purpose,
            cost.seconds(),
            cost.cpuSeconds(),
            input.model.rows(),
            Project.ROOT.relativize(run.directory())));
    return cost;
  }

  private Input input(int records) throws IOException {
    if (workload == Workload.SHIPMENTS) {
      servers.loadShipments(records);
    }
    return new Input(
        records,
        workload == Workload.MIRROR
            ? servers.debeziumTopic(workload.history, records, options.partitions)
            : servers.topic(workload.history, records, options.partitions),
        new TableModel(workload.history, records, workload.query),
        new HashMap<>());
  }

  private String workloadLabel() {
    return workload.name().toLowerCase(Locale.ROOT);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
