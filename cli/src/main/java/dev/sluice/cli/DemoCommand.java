package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.conf.SluiceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sluice demo}: runs the example job while the sandbox's {@code DemoStage} waits. */
@Command(
    name = "demo",
    description = "Runs the example job on a real Kafka and HBase, and shows what it wrote.")
final class DemoCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Sluice sluice = Sluice.of(command);
    Path example = SandboxLauncher.project().resolve("examples/orders");
    Process stage =
        SandboxLauncher.program("DemoStage", Collections.singletonList(example.toString()))
            .redirectError(Redirect.INHERIT)
            .start();
    int status;
    try (OutputStream cue = stage.getOutputStream()) {
      BufferedReader said =
          new BufferedReader(new InputStreamReader(stage.getInputStream(), UTF_8));
      String[] ready = awaitReady(said, sluice.err());
      status = runJob(example.resolve("job.json"), ready[1], ready[2], sluice);
      if (status == ExitCode.OK) {
        cue.write('\n');
        cue.flush();
        said.lines().forEach(sluice.out()::println);
      }
    } finally {
      stage.waitFor();
    }
    return status == ExitCode.OK ? stage.exitValue() : status;
  }

  private static int runJob(Path job, String kafka, String zooKeeper, Sluice sluice) {
    sluice.err().println("Running " + job + " ...");
    String[] run = {
      "run", job.toString(), "--until-caught-up", "--set=KAFKA=" + kafka, "--set=ZK=" + zooKeeper
    };
    return Sluice.execute(run, sluice.out(), sluice.err());
  }

  private static String[] awaitReady(BufferedReader said, PrintStream progress) throws IOException {
    for (String line = said.readLine(); line != null; line = said.readLine()) {
      if (line.startsWith("ready ")) {
        return line.split(" ", -1);
      }
      progress.println(line);
    }
    throw new SluiceException("Cannot start the sandbox; the reason is above.");
  }
}
