package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.sandbox.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A job file in a directory of its own, and the program run on it in this JVM. */
final class JobFixture {
  static final Path ROOT = Path.of(System.getProperty("sluice.root"));
  static final ObjectMapper JSON = new ObjectMapper();
  private static final AtomicInteger NAMES = new AtomicInteger();

  private final Path directory;
  private final Path job;

  JobFixture(Path directory, String text) {
    this(directory, "job.json", text);
  }

  JobFixture(Path directory, String file, String text) {
    this.directory = directory;
    this.job = write(file, text);
  }

  /** A copy of a job under {@code examples}. */
  static JobFixture example(Path directory, String file) throws IOException {
    Path job = ROOT.resolve("examples").resolve(file);
    return new JobFixture(directory, job.getFileName().toString(), Files.readString(job));
  }

  /** A job on the shared sandbox. {@code members} are the file's, but for its name and servers. */
  static JobFixture live(Path directory, String name, String members) {
    Sandbox sandbox = Sandbox.shared().startBoth();
    return new JobFixture(
        directory,
        """
        {"name": "%s", "kafka": {"bootstrap.servers": "%s"}, "hbase": {"hbase.zookeeper.quorum": "%s"},
         %s}\
        """
            .formatted(
                name, sandbox.kafka().bootstrapServers(), sandbox.hbase().quorum(), members));
  }

  /** A name for a topic, table or job that no other test has. */
  static String unique(String stem) {
    return stem + "_" + NAMES.incrementAndGet();
  }

  /** A file of the public test data. Skips the test when that is not beside the checkout. */
  static Path data(String name) {
    Path file = ROOT.resolveSibling("shared/data").resolve(name);
    assumeTrue(Files.exists(file), "Skipped: the public test data is not at " + file);
    return file;
  }

  static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path file() {
    return job;
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(directory.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs {@code sluice COMMAND JOB OPTIONS}. The command may be two words. */
  Outcome sluice(String command, String... options) {
    List<String> args = new ArrayList<>(List.of(command.split(" ")));
    args.add(job.toString());
    args.addAll(List.of(options));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Sluice.execute(
            args.toArray(String[]::new),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  Outcome catchUp() {
    return sluice("run", "--until-caught-up");
  }

  /** Runs {@code try}. The arguments are a table's name and its file's text, in turn. */
  Outcome tryOn(String... tablesAndTexts) {
    List<String> options = new ArrayList<>();
    for (int i = 0; i < tablesAndTexts.length; i += 2) {
      options.add("--input");
      options.add(
          tablesAndTexts[i] + "=" + write(tablesAndTexts[i] + ".jsonl", tablesAndTexts[i + 1]));
    }
    return sluice("try", options.toArray(String[]::new));
  }

  record Outcome(int status, String out, String err) {
    Outcome succeeded() {
      assertThat(status).as(err).isZero();
      return this;
    }

    /** The error text of a run that ended with this status. */
    String failedWith(int expected) {
      assertThat(status).as(out + err).isEqualTo(expected);
      assertThat(err).doesNotContain("\tat ");
      return err;
    }

    /** The JSON lines of a run that succeeded. */
    List<JsonNode> lines() {
      return succeeded().out.lines().map(JobFixture::json).toList();
    }
  }
}
