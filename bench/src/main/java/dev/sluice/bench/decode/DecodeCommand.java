package dev.sluice.bench.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.bench.orders.Column;
import dev.sluice.sandbox.Jvm;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a {@link DecodeTrial} for each format, choice of columns and decoder. */
@Command(name = "decode", description = "Compares decoders on one thread, with no servers.")
public final class DecodeCommand implements Callable<Integer> {
  private static final List<Column> FEW =
      List.of(Column.ID, Column.STATUS, Column.AMOUNT, Column.UPDATED_AT);

  @Option(
      names = "--formats",
      split = ",",
      defaultValue = "avro,json,delimited,debezium",
      description = "Which formats to decode.")
  List<Format> formats;

  @Option(names = "--round-millis", description = "The least time that a round lasts.")
  int roundMillis = 400;

  @Option(names = "--runs", description = "JVMs for each decoder, taking turns with its peer's.")
  int runs = 3;

  @Override
  public Integer call() throws IOException, InterruptedException {
    System.out.println(
        """
        | Format | Columns | Sluice, messages/s | Peer | Peer, messages/s | Ratio |
        |---|--:|--:|---|--:|--:|\
        """);
    for (Format format : formats) {
      for (List<Column> columns : List.of(Column.ALL, FEW)) {
        double[] ours = new double[runs];
        double[] theirs = new double[runs];
        for (int run = 0; run < runs; run++) {
          ours[run] = rate(DecodeTrial.SLUICE, format, columns);
          theirs[run] = rate(DecodeTrial.PEER, format, columns);
        }
        double sluice = fastest(ours);
        double peer = fastest(theirs);
        System.out.printf(
            Locale.ROOT,
            "| %s | %d of %d | %,.0f | %s | %,.0f | %.1f |%n",
            format.name().toLowerCase(Locale.ROOT),
            columns.size(),
            Column.ALL.size(),
            sluice,
            format.peer,
            peer,
            sluice / peer);
      }
    }
    return 0;
  }

  /** Other tenants of the machine can only slow a round down. */
  private static double fastest(double[] rates) {
    return Arrays.stream(rates).max().orElseThrow();
  }

  private double rate(String who, Format format, List<Column> columns)
      throws IOException, InterruptedException {
    Process trial =
        new ProcessBuilder(
                Jvm.executable(),
                "-Xms1g",
                "-Xmx1g",
                "-XX:+UseParallelGC",
                "@" + System.getProperty("sluice.root") + "/config/jvm-opens.args",
                "-Dlog4j2.configurationFile=" + System.getProperty("log4j2.configurationFile"),
                "-cp",
                Jvm.classPath(),
                DecodeTrial.class.getName(),
                who,
                format.name(),
                columns.stream().map(Column::name).collect(Collectors.joining(",")),
                Integer.toString(roundMillis))
            .redirectError(Redirect.INHERIT)
            .start();
    String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
    if (trial.waitFor() != 0) {
      throw new IllegalStateException("The trial of " + who + " on " + format + " failed");
    }
    return Double.parseDouble(output.trim());
  }
}
