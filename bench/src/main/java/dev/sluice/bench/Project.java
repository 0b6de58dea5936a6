package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the built project keeps what the benchmark starts. */
final class Project {
  static final Path ROOT = Path.of(System.getProperty("sluice.root"));
  static final Path CLASSES = ROOT.resolve("bench/target/classes");

  private Project() {}

  static String runtimeClassPath(String name) throws IOException {
    return Files.readString(
        ROOT.resolve("runtimes/" + name + "/target/" + name + "-runtime.classpath"));
  }

  static String resource(String name) throws IOException {
    return Files.readString(CLASSES.resolve("dev/sluice/bench").resolve(name));
  }
}
