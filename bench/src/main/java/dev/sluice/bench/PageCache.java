package dev.sluice.bench;

import dev.sluice.sandbox.KafkaClient;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Keeps a run from waiting for the disk, since the system may drop a topic's pages meanwhile. */
final class PageCache {
  private PageCache() {}

  /** Reads the log files of each topic whose name starts with this one's. */
  static void load(KafkaClient kafka, String topic) throws IOException {
    try (Stream<Path> files = Files.walk(kafka.logDirectory())) {
      for (Path file : files.filter(path -> isLogOf(topic, path)).toList()) {
        Files.copy(file, OutputStream.nullOutputStream());
      }
    }
  }

  private static boolean isLogOf(String topic, Path file) {
    return file.toString().endsWith(".log")
        && file.getName(file.getNameCount() - 2).toString().startsWith(topic + "-");
  }
}
