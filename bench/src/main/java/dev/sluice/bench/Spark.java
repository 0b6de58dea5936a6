package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real Spark installation, with its Java and its bundle. Of two options the later counts. */
record Spark(
    Path home,
    Path java,
    Path bundle,
    List<String> options,
    String jvmOptions,
    Map<String, String> environment)
    implements Submitter {

  /** In local mode, on a Java that it supports. */
  static Spark of(String version) throws IOException, InterruptedException {
    String line = Map.of('2', "2.4", '3', "3.5", '4', "4.1").getOrDefault(version.charAt(0), "");
    return new Spark(
        Provided.sparkHome(version),
        Provided.javaFor(version),
        Provided.bundle(line),
        List.of("--master", "local[2]"),
        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=128m",
        Map.of());
  }

  Spark with(String... more) {
    List<String> all = Stream.concat(options.stream(), Stream.of(more)).toList();
    return new Spark(home, java, bundle, all, jvmOptions, environment);
  }

  /** Each as {@code key=value}. */
  Spark withConf(String... settings) {
    return with(Stream.of(settings).flatMap(s -> Stream.of("--conf", s)).toArray(String[]::new));
  }

  Spark withBundle(Path other) {
    return new Spark(home, java, other, options, jvmOptions, environment);
  }

  /** For the driver and the executors. */
  Spark withJvmOption(String option) {
    return new Spark(home, java, bundle, options, jvmOptions + " " + option, environment);
  }

  Spark withVariable(String name, String value) {
    Map<String, String> all = new HashMap<>(environment);
    all.put(name, value);
    return new Spark(home, java, bundle, options, jvmOptions, all);
  }

  @Override
  public void submit(Run run, List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(home.resolve("bin/spark-submit").toString()));
    command.addAll(
        withConf(
                "spark.driver.extraJavaOptions=" + jvmOptions,
                "spark.executor.extraJavaOptions=" + jvmOptions)
            .options);
    command.add(bundle.toString());
    command.addAll(arguments);
    Spark located =
        withVariable("SPARK_HOME", home.toString()).withVariable("JAVA_HOME", java.toString());
    run.execute(new Launch(command, located.environment));
  }

  /** Throws unless spark-submit exits with 1 and has said this. */
  void submitToFail(Run run, List<String> arguments, String message)
      throws IOException, InterruptedException {
    try {
      submit(run, arguments);
    } catch (IllegalStateException e) {
      if (String.valueOf(e.getMessage()).contains("ended with status 1")
          && Logs.of(run).contains(message)) {
        return;
      }
      throw e;
    }
    throw new IllegalStateException(run.name() + " did not fail with: " + message);
  }
}
