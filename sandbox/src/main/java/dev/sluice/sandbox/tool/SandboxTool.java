package dev.sluice.sandbox.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.BackgroundSandbox;
import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import dev.sluice.sandbox.Tuning;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The process behind {@code sluice sandbox}. */
@Command(
    name = "sluice sandbox",
    footer = "For Hive tables, see: sluice sandbox hive --help",
    description = "A real Kafka and HBase on this machine, to play with.")
public final class SandboxTool {
  private final PrintWriter out = new PrintWriter(System.out, true, UTF_8);
  private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = "--home",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      defaultValue = "${env:SLUICE_SANDBOX:-${sys:user.home}/.cache/sluice/sandbox}",
      description = "Where the running sandbox is noted. Each directory is a sandbox of its own.")
  Path home;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new SandboxTool())
            .setExecutionExceptionHandler((failure, command, parsed) -> {
              command.getErr().println(failure.getMessage());
              return 1;
            })
            .execute(args));
  }

  @Command(
      name = "up",
      description = "Starts the servers unless they are up, and creates what is missing.")
  void up(
      @Option(
              names = "--topic",
              paramLabel = "NAME[=PARTITIONS]",
              hideParamSyntax = true,
              mapFallbackValue = "1",
              description = "A topic to create; one partition by default.")
          @Nullable Map<String, Integer> topics,
      @Option(
              names = "--table",
              paramLabel = "NAME[=FAMILY,...]",
              hideParamSyntax = true,
              mapFallbackValue = "f",
              description = "A table to create; the family f by default.")
          @Nullable Map<String, String> tables) {
    BackgroundSandbox sandbox = sandbox();
    sandbox.up(Tuning.QUICK_START);
    KafkaClient kafka = sandbox.kafka();
    HBaseClient hbase = sandbox.hbase();
    Map<String, Integer> newTopics = new LinkedHashMap<>(topics == null ? Map.of() : topics);
    newTopics.keySet().removeIf(kafka::hasTopic);
    newTopics.forEach(kafka::createTopic);
    Map<String, String> newTables = new LinkedHashMap<>(tables == null ? Map.of() : tables);
    newTables.keySet().removeIf(hbase::hasTable);
    newTables.forEach((name, families) -> hbase.createTable(name, families.split(" *, *", -1)));

    out.println("export KAFKA=" + sandbox.bootstrapServers() + " ZK=" + hbase.quorum());
    err.println(
        """
        The sandbox is up, with its data and logs in %s. With those variables, a job finds it by
          "kafka": {"bootstrap.servers": "${KAFKA}"}, "hbase": {"hbase.zookeeper.quorum": "${ZK}"}
        Stop it with: sluice sandbox down\
        """
            .formatted(sandbox.directory()));
  }

  @Command(name = "down", description = "Stops the servers and removes their data.")
  void down() {
    String outcome = sandbox().isUp() ? "The sandbox has stopped." : "The sandbox was not up.";
    sandbox().down();
    err.println(outcome);
  }

  @Command(name = "send", description = "Sends each line of a file to a topic's first partition.")
  void send(
      @Parameters(paramLabel = "TOPIC") String topic, @Parameters(paramLabel = "FILE") Path file)
      throws IOException, ExecutionException, InterruptedException {
    err.printf("Sent %d records.%n", Contents.send(sandbox().kafka(), topic, file));
  }

  @Command(name = "put", description = "Writes JSON lines, each with a rowkey, as rows of text.")
  void put(
      @Parameters(paramLabel = "TABLE") String table, @Parameters(paramLabel = "FILE") Path file)
      throws IOException {
    err.printf("Wrote %d rows.%n", Contents.put(sandbox().hbase(), table, file));
  }

  @Command(name = "read", description = "Prints a topic's keys and values.")
  void read(@Parameters(paramLabel = "TOPIC") String topic) {
    Contents.printTopic(sandbox().kafka(), topic, out);
  }

  @Command(name = "scan", description = "Prints a table's rows.")
  void scan(@Parameters(paramLabel = "TABLE") String table) {
    Contents.printTable(sandbox().hbase(), table, out);
  }

  private BackgroundSandbox sandbox() {
    return new BackgroundSandbox(home);
  }
}
