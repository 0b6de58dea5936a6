package dev.sluice.bench.functions;

import dev.sluice.conf.JobFile;
import dev.sluice.udf.Functions;
import java.util.Locale;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times one query with a static method and with a Spark UDF, in turns, and checks every sum. */
@Command(
    name = "functions",
    description =
        "Compares a static method with the same logic as a Spark Java UDF, on one thread.")
public final class FunctionsCommand implements Runnable {
  @Option(names = "--rows", description = "Rows in a round.")
  long rows = 10_000_000;

  @Option(names = "--rounds", description = "Rounds for each side, of which the fastest counts.")
  int rounds = 7;

  @Override
  public void run() {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.codegen.fallback", false)
            .getOrCreate()) {
      System.out.println(
          """
          | Function | Static method, ns a row | Spark Java UDF, ns a row | Cost ratio |
          |---|--:|--:|--:|\
          """);
      Call.ALL.forEach(call -> compare(spark, call));
    }
  }

  private void compare(SparkSession spark, Call call) {
    Functions.register(spark, JobFile.parse(jobWith(call.method())).functions().get(0));
    call.asUdf().accept(spark.udf(), "theirs");
    long expected = LongStream.range(0, rows).map(call.model()).sum();
    double ours = Double.MAX_VALUE;
    double theirs = Double.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      ours = Math.min(ours, nanosPerRow(spark, call.sql().replace("#", "ours"), expected));
      theirs = Math.min(theirs, nanosPerRow(spark, call.sql().replace("#", "theirs"), expected));
    }
    System.out.printf(
        Locale.ROOT, "| %s | %.1f | %.1f | %.2f |%n", call.types(), ours, theirs, ours / theirs);
  }

  /** Includes making the arguments and summing the results, which both sides do alike. */
  private double nanosPerRow(SparkSession spark, String value, long expected) {
    long start = System.nanoTime();
    long sum = spark.range(rows).selectExpr("sum(" + value + ")").first().getLong(0);
    long nanos = System.nanoTime() - start;
    if (sum != expected) {
      throw new IllegalStateException(value + " sums to " + sum + ", not " + expected);
    }
    return (double) nanos / rows;
  }

  private static String jobWith(String method) {
    return """
    {"name": "functions", "functions": [{"name": "ours", "class": "%s", "method": "%s"}],
     "sources": [{"topic": "t", "format": "text"}],
     "pipelines": [{"sql": "select * from t", "sinks": [{"type": "Console"}]}]}\
    """
        .formatted(Logic.class.getName(), method);
  }
}
