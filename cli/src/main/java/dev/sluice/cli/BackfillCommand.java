package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.conf.SourceConf;
import dev.sluice.engine.run.Backfill;
import dev.sluice.offsets.Offsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code sluice backfill}. */
@Command(
    name = "backfill",
    description = "Runs a job's pipelines once over Hive tables, before the stream takes over.")
final class BackfillCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private JobOptions options;

  @Option(
      names = "--source",
      required = true,
      arity = "1..*",
      paramLabel = "TABLE=HIVE_TABLE",
      description = "Reads the Hive table or view in place of this source's topic.")
  private Map<String, String> sources = new LinkedHashMap<>();

  @Option(
      names = "--order-by",
      paramLabel = "TABLE=COLUMNS",
      description =
          "The Hive table's columns, with commas between them, that put one key's rows in the order in which they happened.")
  private Map<String, String> orderBy = new LinkedHashMap<>();

  @Override
  public void run() {
    Job job = options.load();
    Map<String, String> tables = new LinkedHashMap<>();
    List<String> names = job.sources().stream().map(SourceConf::table).collect(Collectors.toList());
    sources.forEach((name, table) -> tables.put(among(names, "--source", name), table));
    Map<String, List<String>> orders = new LinkedHashMap<>();
    orderBy.forEach((name, columns) ->
        orders.put(
            among(tables.keySet(), "--order-by", name),
            Arrays.asList(columns.trim().split("\\s*,\\s*", -1))));
    Backfill backfill = new Backfill(job, tables, orders);
    Offsets start = backfill.run();
    Sluice.of(command)
        .out()
        .printf(
            Locale.ROOT,
            "Backfilled %,d rows from %s. 'run' goes on from %s.%n",
            backfill.rows(),
            String.join(", ", tables.values()),
            start);
  }

  private String among(Collection<String> known, String option, String name) {
    return known.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() ->
            new ParameterException(
                command.commandLine(),
                String.format(
                    "%s names '%s' before its '='. Write one of these sources there: %s",
                    option, name, String.join(", ", known))));
  }
}
