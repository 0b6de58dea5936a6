package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.conf.Loaded;
import dev.sluice.engine.JobCheck;
import dev.sluice.engine.JobFiles;
import dev.sluice.engine.hive.SparkMetastore;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The job that a command works on. */
final class JobOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Parameters(
      index = "0",
      paramLabel = "JOB",
      description = "The job file: a path, or any URI that Hadoop opens.")
  private String location;

  @Option(
      names = "--set",
      paramLabel = "VAR=VALUE",
      description = "A value for $${VAR} in the job file.")
  private Map<String, String> variables = new LinkedHashMap<>();

  /** A file with mistakes is reported together with those in its SQL. */
  Job load() {
    Loaded loaded = read();
    return loaded.problems().isEmpty() ? loaded.job() : JobCheck.offline(loaded);
  }

  Loaded read() {
    Loaded loaded = JobFile.read(location, variables, new JobFiles(), new SparkMetastore());
    Sluice.of(command).redactWith(loaded.job()::redact);
    return loaded;
  }
}
