package dev.sluice.bench.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Runs a Flink SQL script in streaming mode, with one slot for each core. */
public final class FlinkSqlJob {
  private static final String LOOPBACK = "127.0.0.1";

  private FlinkSqlJob() {}

  public static void main(String[] args)
      throws IOException, ExecutionException, InterruptedException {
    String cores = Integer.toString(Runtime.getRuntime().availableProcessors());
    Map<String, String> settings =
        Map.of(
            "parallelism.default", cores,
            "pipeline.object-reuse", "true",
            "execution.checkpointing.interval", "10s",
            "execution.checkpointing.mode", "AT_LEAST_ONCE",
            "restart-strategy.type", "none",
            "rest.address", LOOPBACK,
            "rest.bind-address", LOOPBACK,
            "jobmanager.bind-host", LOOPBACK,
            "taskmanager.bind-host", LOOPBACK);
    Configuration configuration = Configuration.fromMap(settings);
    String checkpoints = System.getProperty("checkpoints");
    if (checkpoints != null) {
      // State must be counted exactly once, and is too large for the job manager's memory.
      configuration.setString("execution.checkpointing.mode", "EXACTLY_ONCE");
      configuration.setString("state.checkpoints.dir", checkpoints);
    }
    TableEnvironment tables = TableEnvironment.create(configuration);
    for (String statement : Files.readString(Path.of(args[0])).split(";", -1)) {
      if (!statement.isBlank()) {
        tables.executeSql(statement).await();
      }
    }
    System.exit(0);
  }
}
