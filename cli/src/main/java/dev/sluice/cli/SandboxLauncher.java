package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.conf.SluiceException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Starts the sandbox's programs, which are not in the bundle but in the project that built it. */
final class SandboxLauncher {
  private SandboxLauncher() {}

  /** The project's directory, given that this code is in {@code cli/target}. */
  static Path project() {
    String code = Sluice.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Paths.get(URI.create(code)).resolveSibling("../..").normalize();
  }

  static boolean isAvailable() {
    return Files.exists(libraries()) && !System.getProperty("java.version").startsWith("1.");
  }

  private static Path libraries() {
    return project().resolve("sandbox/target/sandbox.classpath");
  }

  static ProcessBuilder program(String name, List<String> args) throws IOException {
    Path libraries = libraries();
    if (!isAvailable()) {
      throw new SluiceException(
          "The sandbox is not part of the bundle."
              + " Start it with bin/sluice in Sluice's source tree, on Java 17 or later.");
    }
    List<String> command =
        new ArrayList<>(
            Arrays.asList(
                Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + project().resolve("config/jvm-opens.args"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                libraries.resolveSibling("classes")
                    + File.pathSeparator
                    + new String(Files.readAllBytes(libraries), UTF_8),
                "dev.sluice.sandbox.tool." + name));
    command.addAll(args);
    return new ProcessBuilder(command);
  }
}
