package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** What Spark's processes have written so far. */
final class Logs {
  private Logs() {}

  /** Of spark-submit, and so of a driver in client mode. */
  static String of(Run run) throws IOException {
    return read(run.directory().resolve("engine.log"));
  }

  static String read(Path file) throws IOException {
    return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
  }

  static void require(String log, String whose, String text, int times) {
    int found = StringUtils.countMatches(log, text);
    if (found < times) {
      throw new IllegalStateException(
          "The log of %s has '%s' %d times, not %d".formatted(whose, text, found, times));
    }
  }

  static void forbid(String log, String whose, String text) {
    if (log.contains(text)) {
      throw new IllegalStateException("The log of " + whose + " has '" + text + "'");
    }
  }
}
