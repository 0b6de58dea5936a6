package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class CommandLineIT {
  @Test
  void everyCommandHasHelpThatDescribesEachOption() {
    // The sandbox's tool prints its own, from another process.
    assertThat(commands(new CommandLine(Sluice.class).getCommandSpec()))
        .hasSizeGreaterThan(12)
        .filteredOn(command -> !command.name().equals("sandbox"))
        .allSatisfy(command -> {
          String words = command.qualifiedName().substring("sluice".length()) + " --help";
          assertThat(sluice(words)).startsWith("Usage: " + command.qualifiedName());
          assertThat(command.args()).allMatch(arg -> arg.description().length > 0);
        });
  }

  @Test
  void bashCompletesCommandsAndOptions(@TempDir Path directory) throws Exception {
    Path script = Files.writeString(directory.resolve("completion"), sluice("completion"));

    assertThat(completions(script, "sluice of")).isEqualTo("offsets");
    assertThat(completions(script, "sluice offsets res")).isEqualTo("reset");
    assertThat(completions(script, "sluice run job.json --un")).isEqualTo("--until-caught-up");
    assertThat(script).content().as("leaves file names to bash").doesNotContain("+o default");
  }

  @Test
  void aWrongBundleIsToldFromOneThatFits() {
    Build build = new Build("3.5.5", "2.12");

    assertThat(build.misfit("3.3.2.3.3.7190.0-91", "2.12.15")).isEmpty();
    assertThat(build.misfit("2.4.0-cdh6.3.2", "2.11.12"))
        .contains(
            "This bundle is for Spark 3.5.5 (Scala 2.12), but it was started on Spark 2.4.0-cdh6.3.2 (Scala 2.11). Use sluice-spark-2.4.jar, which 'mvn -Pspark-2.4 package' builds.");
    assertThat(build.misfit("3.5.5", "2.13.8").orElseThrow()).contains("There are bundles for");
    assertThat(build.nearMiss("3.5.1")).isEmpty();
    assertThat(build.nearMiss("3.1.3").orElseThrow()).endsWith("-Dspark.version=3.1.3.");
  }

  private static Stream<CommandSpec> commands(CommandSpec command) {
    return Stream.concat(
        Stream.of(command),
        command.subcommands().values().stream().flatMap(sub -> commands(sub.getCommandSpec())));
  }

  private static String sluice(String words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrintStream both = new PrintStream(out, true, UTF_8);
    assertThat(Sluice.execute(words.strip().split(" "), both, both)).as(out::toString).isZero();
    return out.toString(UTF_8);
  }

  private static String completions(Path script, String typed) throws Exception {
    String press =
        """
        source "$0"; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_sluice; echo "${COMPREPLY[*]}\"\
        """;
    Process bash = new ProcessBuilder("bash", "-c", press, script.toString(), typed).start();
    return new String(bash.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
