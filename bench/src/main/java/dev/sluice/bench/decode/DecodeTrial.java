package dev.sluice.bench.decode;

import dev.sluice.bench.orders.Change;
import dev.sluice.bench.orders.Column;
import dev.sluice.bench.orders.History;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Measures one decoder on one thread, in a JVM of its own so that no other shapes its compiled
 * code. Prints the messages a second of the fastest round.
 */
public final class DecodeTrial {
  static final String SLUICE = "sluice";
  static final String PEER = "peer";

  private static final int MESSAGES = 100_000;
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 5;

  private DecodeTrial() {}

  /** Takes who decodes, the format, the columns and a round's milliseconds. */
  public static void main(String[] args) throws Exception {
    Format format = Format.valueOf(args[1]);
    List<Column> columns = Arrays.stream(args[2].split(",", -1)).map(Column::valueOf).toList();
    long roundNanos = Long.parseLong(args[3]) * 1_000_000;
    Contender contender = contender(args[0], format, columns);
    List<Change> changes = new ArrayList<>();
    History.LIFECYCLE.replay(MESSAGES, changes::add);
    byte[][] messages = changes.stream().map(format::encode).toArray(byte[][]::new);

    for (int i = 0; i < MESSAGES; i++) {
      contender.decode(messages[i]);
      check(contender, columns, changes.get(i));
    }
    double[] rates = new double[WARM_UP_ROUNDS + ROUNDS];
    for (int i = 0; i < rates.length; i++) {
      rates[i] = round(contender, messages, roundNanos);
      check(contender, columns, changes.get(MESSAGES - 1));
    }
    System.out.println(Arrays.stream(rates).skip(WARM_UP_ROUNDS).max().orElseThrow());
  }

  private static Contender contender(String who, Format format, List<Column> columns)
      throws Exception {
    if (who.equals(SLUICE)) {
      return new SluiceContender(format, columns);
    }
    return format == Format.DEBEZIUM
        ? new FlinkContender(columns)
        : new SparkContender(format, columns);
  }

  private static double round(Contender contender, byte[][] messages, long nanos)
      throws IOException {
    long start = System.nanoTime();
    long decoded = 0;
    do {
      for (byte[] message : messages) {
        contender.decode(message);
      }
      decoded += messages.length;
    } while (System.nanoTime() - start < nanos);
    return decoded * 1e9 / (System.nanoTime() - start);
  }

  private static void check(Contender contender, List<Column> columns, Change change) {
    for (int place = 0; place < columns.size(); place++) {
      String expected = columns.get(place).of(change.order()).toString();
      String actual = String.valueOf(contender.value(place));
      if (!actual.equals(expected)) {
        throw new IllegalStateException(
            columns.get(place) + " of " + change + " is " + actual + ", not " + expected);
      }
    }
  }
}
