package dev.sluice.cli;

import dev.sluice.conf.SluiceException;
import dev.sluice.engine.JobFiles;
import dev.sluice.engine.hive.HiveScript;
import dev.sluice.engine.plan.Sessions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sluice sandbox hive}. */
@Command(
    name = SandboxHiveCommand.NAME,
    description =
        "Makes Hive tables in an embedded metastore, metastore_db, which jobs started in this directory then use.")
final class SandboxHiveCommand implements Runnable {
  static final String NAME = "hive";

  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "FILE",
      description = "Spark SQL statements, each with a semicolon at the end of its last line.")
  private String file;

  @Override
  public void run() {
    String text;
    try {
      text = new String(new JobFiles().read(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new SluiceException("Cannot read " + file + ": " + e, e);
    }
    int statements = new HiveScript(text).run(Sessions.onThisMachine());
    Sluice.of(command).out().println("Statements run: " + statements);
  }
}
