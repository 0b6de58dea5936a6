package dev.sluice.bench;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Column;
import dev.sluice.bench.orders.Query;
import dev.sluice.bench.peers.FlinkSqlJob;
import dev.sluice.bench.peers.StructuredStreamingJob;
import dev.sluice.sandbox.Jvm;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The engines compared. */
enum Engine implements Contestant {
  SLUICE {
    @Override
    public Launch launch(Run run, Workload workload, List<String> jvmOptions) throws IOException {
      run.write("changes.avsc", AvroOrders.CHANGE.toString());
      return sluice(run.sluiceArguments(workload.query.label(), places(run, workload)), jvmOptions);
    }
  },

  FLINK {
    @Override
    public Launch launch(Run run, Workload workload, List<String> jvmOptions) throws IOException {
      String template =
          Project.resource("flink-tables.sql")
              + Project.resource("flink-" + workload.query.label() + ".sql");
      return flink(run, run.fill(template, places(run, workload)), jvmOptions);
    }
  },

  SPARK {
    @Override
    public Launch launch(Run run, Workload workload, List<String> jvmOptions) throws IOException {
      return structuredStreaming(run, workload, 0, jvmOptions);
    }
  };

  private static final String LOG4J_1 = "config/log4j.properties";
  private static final String LOG4J_2 = "config/log4j2.properties";

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Launch sluice(List<String> arguments, List<String> jvmOptions) {
    List<String> command = new ArrayList<>();
    command.add(Project.ROOT.resolve("bin/sluice").toString());
    command.addAll(arguments);
    return new Launch(command, Map.of("SLUICE_JAVA_OPTS", String.join(" ", jvmOptions)));
  }

  static Launch flink(Run run, String script, List<String> jvmOptions) throws IOException {
    List<String> command = peer("flink", jvmOptions);
    command.add("-Dlog4j.configuration=" + Project.ROOT.resolve(LOG4J_1).toUri());
    command.addAll(List.of(FlinkSqlJob.class.getName(), run.write("job.sql", script)));
    return new Launch(command, Map.of());
  }

  static Launch spark(Class<?> job, List<String> arguments, List<String> jvmOptions)
      throws IOException {
    List<String> command = peer("structured-streaming", jvmOptions);
    command.addAll(
        List.of("-Dlog4j2.configurationFile=" + Project.ROOT.resolve(LOG4J_2), job.getName()));
    command.addAll(arguments);
    return new Launch(command, Map.of());
  }

  private static List<String> peer(String runtime, List<String> jvmOptions) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Jvm.executable());
    command.add("@" + Project.ROOT.resolve("config/jvm-opens.args"));
    command.add("@" + Project.ROOT.resolve("config/jvm-throughput.args"));
    command.addAll(jvmOptions);
    command.add("-cp");
    command.add(Project.runtimeClassPath(runtime) + File.pathSeparator + Project.CLASSES);
    return command;
  }

  private static Map<String, Object> places(Run run, Workload workload) {
    return Map.of(
        "ORDER_COLUMNS",
        Column.declare(Column.ALL),
        "FLUSH_ROWS",
        workload.flinkFlushRows(),
        "LARGE_QUANTITY",
        Query.LARGE_QUANTITY,
        "SHIPMENTS",
        Servers.shipments(run.servers().size(run.topic())));
  }

  /** The order lifecycle as a job that goes on, with a batch every so many milliseconds. */
  Launch live(Run run, int interval, List<String> jvmOptions) throws IOException {
    return switch (this) {
      case SLUICE -> {
        run.write("changes.avsc", AvroOrders.CHANGE.toString());
        String job =
            run.fill(Project.resource("sluice-lookup.json"), Map.of("INTERVAL", interval + "ms"));
        yield sluice(List.of("run", run.write("job.json", job)), jvmOptions);
      }
      case SPARK -> structuredStreaming(run, Workload.LIFECYCLE, interval, jvmOptions);
      case FLINK -> throw new IllegalArgumentException("Flink has no batch interval to compare");
    };
  }

  private static Launch structuredStreaming(
      Run run, Workload workload, int interval, List<String> jvmOptions) throws IOException {
    return spark(
        StructuredStreamingJob.class,
        List.of(
            run.servers().bootstrapServers(),
            run.topic(),
            run.servers().hbase().quorum(),
            run.name(),
            workload.query.name(),
            Integer.toString(interval)),
        jvmOptions);
  }
}
