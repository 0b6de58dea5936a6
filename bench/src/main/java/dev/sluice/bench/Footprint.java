package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JVM on Linux holds, seen from outside it. */
record Footprint(long pid, Path temporary) {
  /** What is measured, and by how much it may rise and still count as flat. */
  enum Measure {
    HEAP_KIB("heap after GC, KiB", 2048),
    CLASSES("classes", 100),
    THREADS("threads", 5),
    CONNECTIONS("connections", 2),
    OPEN_FILES("open files", 3),
    TEMPORARY_FILES("temporary files", 10);

    final String label;
    final long slack;

    Measure(String label, long slack) {
      this.label = label;
      this.slack = slack;
    }
  }

  /** Also leaves the count of live objects by class in {@code histogram}. */
  Map<Measure, Long> sample(Path histogram) throws IOException, InterruptedException {
    Map<Measure, Long> sample = new EnumMap<>(Measure.class);
    // These come first, since a collection lets Spark's cleaner remove files.
    List<String> open = descriptors();
    long sockets = open.stream().filter(target -> target.startsWith("socket:")).count();
    sample.put(Measure.CONNECTIONS, sockets);
    sample.put(Measure.OPEN_FILES, open.size() - sockets);
    sample.put(Measure.THREADS, (long) entries(new File("/proc/" + pid + "/task")).size());
    sample.put(Measure.TEMPORARY_FILES, filesBelow(temporary.toFile()));

    // Each look collects garbage. The least is one after that cleaner's work, and between tasks.
    String objects =
        Collections.min(
            List.of(liveObjects(), liveObjects(), liveObjects()),
            Comparator.comparingLong(Footprint::bytes));
    Files.writeString(histogram, objects);
    sample.put(Measure.HEAP_KIB, bytes(objects) >> 10);
    sample.put(Measure.CLASSES, number(objects, "(\\d+) +\\d+ +java\\.lang\\.Class "));
    return sample;
  }

  private List<String> descriptors() {
    List<String> targets = new ArrayList<>();
    for (File descriptor : entries(new File("/proc/" + pid + "/fd"))) {
      try {
        targets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (IOException closedMeanwhile) {
        // It no longer counts.
      }
    }
    return targets;
  }

  /** {@code Files.walk} would fail on a file that goes meanwhile. */
  private static long filesBelow(File directory) {
    return entries(directory).stream()
        .mapToLong(each -> each.isFile() ? 1 : filesBelow(each))
        .sum();
  }

  private static List<File> entries(File directory) {
    return Stream.ofNullable(directory.listFiles()).flatMap(Arrays::stream).toList();
  }

  private String liveObjects() throws IOException, InterruptedException {
    String jcmd = Path.of(Jvm.executable()).resolveSibling("jcmd").toString();
    Process process =
        new ProcessBuilder(jcmd, String.valueOf(pid), "GC.class_histogram")
            .redirectErrorStream(true)
            .start();
    String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("jcmd failed: " + answer);
    }
    return answer;
  }

  private static long bytes(String objects) {
    return number(objects, "Total +\\d+ +(\\d+)");
  }

  private static long number(String text, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    if (!found.find()) {
      throw new IllegalStateException("The histogram has no line like " + pattern);
    }
    return Long.parseLong(found.group(1));
  }
}
