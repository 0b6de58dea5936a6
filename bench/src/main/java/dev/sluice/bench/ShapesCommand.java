package dev.sluice.bench;

import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs Sluice alone, with its defaults, on inputs that it was not tuned to. */
@Command(name = "shapes", description = "Times odd inputs, from JSON to HBase in a 1 GB heap.")
final class ShapesCommand implements Callable<Integer> {
  private static final String PIPELINE =
      """
      {"sql": "select * from t", "sinks": [{"type": "HBaseWrite", "dest": "%s", "rowkey": "k"}]}\
      """;

  @Parameters(paramLabel = "SHAPE", description = "By default all.")
  List<String> names = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      System.out.println(
          """
          | Shape | Records | MB read | Cells written | Whole process, s | CPU, s |
          |---|--:|--:|--:|--:|--:|\
          """);
      // Warms the servers.
      measure(servers, Shape.ALL.get(1));
      for (Shape shape : Shape.ALL) {
        if (names.isEmpty() || names.contains(shape.name())) {
          System.out.println(measure(servers, shape));
        }
      }
    }
    return 0;
  }

  private static String measure(Servers servers, Shape shape)
      throws IOException, InterruptedException {
    Run run = Run.create(shape.name(), servers, shape.name() + System.currentTimeMillis());
    long bytes = shape.send(servers.kafka(), run.topic());
    List<String> tables =
        IntStream.range(0, shape.pipelines()).mapToObj(i -> run.name() + "_" + i).toList();
    tables.forEach(table -> servers.hbase().createTable(table));
    String pipelines = tables.stream().map(PIPELINE::formatted).collect(Collectors.joining(", "));
    Cost cost =
        run.execute(
            Engine.sluice(
                run.sluiceArguments(
                    "shape", Map.of("COLUMNS", shape.declaration(), "PIPELINES", pipelines)),
                List.of("-Xms1g", "-Xmx1g")));
    for (String table : tables) {
      shape.check(servers.hbase(), table);
      servers.hbase().dropTable(table);
    }
    run.checkCommitted();
    return String.format(
        Locale.ROOT,
        "| `%s` | %,d | %,d | %,d | %.1f | %.1f |",
        shape.name(),
        shape.records(),
        Math.round(bytes / 1e6),
        (long) shape.rows() * (shape.columns() + 1) * shape.pipelines(),
        cost.seconds(),
        cost.cpuSeconds());
  }
}
