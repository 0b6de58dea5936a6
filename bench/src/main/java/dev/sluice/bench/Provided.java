package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/** What {@code .ci/provide} fetches or builds, when a case first asks for it. */
final class Provided {
  private Provided() {}

  static Path sparkHome(String version) throws IOException, InterruptedException {
    return Path.of(provide("spark", version));
  }

  static Path java8() throws IOException, InterruptedException {
    return Path.of(provide("java", "8"));
  }

  static Path javaFor(String sparkVersion) throws IOException, InterruptedException {
    return Path.of(provide("java-for", sparkVersion));
  }

  static Path bundle(String name) throws IOException, InterruptedException {
    return Path.of(provide("bundle", name));
  }

  static String classPath(String runtime) throws IOException, InterruptedException {
    return provide("runtime", runtime);
  }

  private static String provide(String kind, String name) throws IOException, InterruptedException {
    Process script =
        new ProcessBuilder(Project.ROOT.resolve(".ci/provide").toString(), kind, name)
            .redirectError(Redirect.INHERIT)
            .start();
    String answer = new String(script.getInputStream().readAllBytes(), UTF_8).trim();
    if (script.waitFor() != 0) {
      throw new IllegalStateException("Cannot get " + kind + " " + name);
    }
    return answer;
  }
}
