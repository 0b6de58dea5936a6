package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code bin/sluice}, and so the bundle, through a link in another directory. */
class LauncherIT {
  private static final Path ROOT = Path.of(System.getProperty("sluice.root"));

  @TempDir Path directory;

  private record Outcome(int status, String out, String err) {}

  @Test
  void demoShowsRowsAndOffsetsWithoutNoise() throws Exception {
    Outcome demo = sluice("demo");

    assertThat(demo.status).as(demo.err).isZero();
    assertThat(demo.out)
        .isEqualTo(
            """

            HBase table orders:
            o1  f:amount=120.00  f:name=Harbour Books  f:status=shipped  f:tier=1
            o3  f:amount=849.99  f:name=Northside Cycles  f:status=paid  f:tier=3
            o4  f:amount=12.25  f:status=placed
            o5  f:amount=64.10  f:name=Mill Lane Bakery  f:status=shipped  f:tier=2

            Kafka topic shipments:
            o1  {"id":"o1","name":"Harbour Books","amount":120.00}
            o5  {"id":"o5","name":"Mill Lane Bakery","amount":64.10}

            Offsets committed by group orders-example:
            orders-0  10 of 10
            """);
    assertThat(demo.err.lines())
        .hasSizeLessThan(10)
        .noneMatch(line -> line.matches(".*(WARN|ERROR|SLF4J|Exception).*"));
  }

  @Test
  void sandboxCommandPassesOnArgumentsAndStatus() throws Exception {
    Outcome scan = sluice("sandbox", "scan", "orders", "--home", "no sandbox here");

    assertThat(scan.status).isOne();
    assertThat(scan.err).contains("The sandbox is not up");
    assertThat(directory.resolve("no sandbox here")).isDirectory();
  }

  private Outcome sluice(String... args) throws IOException, InterruptedException {
    Path link = Files.createSymbolicLink(directory.resolve("sluice"), ROOT.resolve("bin/sluice"));
    List<String> command = new ArrayList<>(List.of(link.toString()));
    command.addAll(List.of(args));
    Path out = directory.resolve("out");
    Path err = directory.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().remove("SPARK_HOME");
    Process process = builder.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
