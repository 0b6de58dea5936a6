package dev.sluice.cli;

import dev.sluice.conf.InvalidJobException;
import dev.sluice.conf.SluiceException;
import dev.sluice.engine.JobFiles;
import dev.sluice.engine.Libraries;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * The program: {@code bin/sluice COMMAND}, or {@code spark-submit sluice-spark-<line>.jar COMMAND}.
 */
@Command(
    name = "sluice",
    description = "SQL pipelines from Kafka to HBase and Kafka, on Spark.",
    mixinStandardHelpOptions = true,
    versionProvider = Sluice.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      BackfillCommand.class,
      CheckCommand.class,
      ExplainCommand.class,
      TryCommand.class,
      OffsetsCommand.class,
      ReplayCommand.class,
      SandboxCommand.class,
      CompletionCommand.class,
    })
public final class Sluice {
  private static final List<String> LONG_RUNNING = Arrays.asList("run", "replay", "backfill");

  private final PrintStream out;
  private final PrintStream err;
  private UnaryOperator<String> redaction = UnaryOperator.identity();
  private String lastWords = "The driver's standard error says why.";
  private boolean isProcess;
  private boolean isParsed;

  private Sluice(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  public static void main(String[] args) {
    Sluice sluice = new Sluice(System.out, System.err);
    sluice.isProcess = true;
    int status = sluice.execute(args);
    // YARN takes any call to exit for a failure, and shows the reason only of an exception.
    if (status != ExitCode.OK) {
      if ("yarn".equals(System.getProperty("spark.master")) && JobFiles.inClusterMode()) {
        throw new SluiceException("Exit status " + status + ". " + sluice.lastWords);
      }
      System.exit(status);
    }
  }

  /** Returns the exit status: 0 done, 1 failed while running, 2 bad job file or usage. */
  public static int execute(String[] args, PrintStream out, PrintStream err) {
    return new Sluice(out, err).execute(args);
  }

  private int execute(String[] args) {
    Optional<String> misfit = Build.ofBundle().flatMap(Build::misfit);
    if (misfit.isPresent()) {
      lastWords = misfit.get();
      err.println(lastWords);
      return ExitCode.USAGE;
    }
    Arguments arguments = new Arguments(args);
    arguments.hideFromSpark();
    try {
      CommandLine program = new CommandLine(this);
      IParameterExceptionHandler usage = program.getParameterExceptionHandler();
      return program
          .setExecutionStrategy(this::start)
          .setParameterExceptionHandler((mistake, all) ->
              usage.handleParseException(isParsed ? mistake : arguments.hideIn(mistake), all))
          .setOut(writer(out))
          .setErr(writer(err))
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
          .execute(args);
    } catch (Error fatal) {
      return report(fatal);
    }
  }

  private int start(ParseResult parsed) {
    isParsed = true;
    ParseResult command = parsed.subcommand();
    if (isProcess
        && command != null
        && LONG_RUNNING.contains(command.commandSpec().name())
        && !command.isUsageHelpRequested()
        && !command.isVersionHelpRequested()) {
      Libraries.log(Build.title());
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  /** The program that a command is a part of. */
  static Sluice of(CommandSpec command) {
    return (Sluice) command.root().userObject();
  }

  /** For results. */
  PrintStream out() {
    return out;
  }

  /** For everything else. */
  PrintStream err() {
    return err;
  }

  void redactWith(UnaryOperator<String> secrets) {
    redaction = secrets;
  }

  private int report(Throwable failure) {
    SluiceException explained = ExceptionUtils.throwableOfType(failure, SluiceException.class);
    lastWords =
        redaction.apply(
            explained == null
                ? ExceptionUtils.getStackTrace(failure) + Build.hintFor(failure)
                : String.valueOf(explained.getMessage()));
    err.println(lastWords);
    return explained instanceof InvalidJobException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), true);
  }

  /** Sluice's version, and those that it has loaded. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return Stream.concat(Stream.of(Build.title()), Libraries.describe().stream())
          // Picocli takes each line for a format.
          .map(line -> line.replace("%", "%%"))
          .toArray(String[]::new);
    }
  }
}
