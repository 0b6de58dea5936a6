package dev.sluice.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Message;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Damages sound messages at random. The module's tests run in a heap of 256 MB. */
public final class Mutations {
  private static final List<byte[]> SPLINTERS =
      Stream.concat(
              Stream.of(
                      "{",
                      "}",
                      "[",
                      "]",
                      "\"",
                      "\\",
                      ":",
                      ",",
                      "\n",
                      "null",
                      "true",
                      "-",
                      ".",
                      "0",
                      "e999999999",
                      "e-999999999",
                      "\\ud800",
                      "\\u0000",
                      "9".repeat(30),
                      "9".repeat(2000),
                      "{}",
                      "[]",
                      "\"\"",
                      "[".repeat(5000),
                      "{\"payload\":".repeat(3000))
                  .map(text -> text.getBytes(UTF_8)),
              Stream.of(
                      "00",
                      "ff",
                      "c080",
                      "eda080",
                      "feffffff0f",
                      "ffffffff0f",
                      "feffffffffffffffff01",
                      "02".repeat(5000))
                  .map(HexFormat.of()::parseHex))
          .toList();

  private Mutations() {}

  /**
   * Asserts that every damaged message ends in rows or a bad record, that both outcomes occur, and
   * that the same decoder still reads the sound message as it did before.
   */
  public static void assertSurvives(
      SourceFormat format, List<? extends Message> samples, int rounds) {
    assertThat(Runtime.getRuntime().maxMemory()).as("the heap").isLessThanOrEqualTo(256L << 20);
    assertTimeoutPreemptively(Duration.ofMinutes(2), () -> run(format, samples, rounds));
  }

  private static void run(SourceFormat format, List<? extends Message> samples, int rounds) {
    Random random = new Random(rounds);
    MessageDecoder decoder = format.decoder(IntStream.range(0, format.schema().size()).toArray());
    DecodedRows rows = new DecodedRows(format.schema());
    List<String> sound =
        samples.stream().map(sample -> decode(decoder, sample, rows, format)).toList();
    int bad = 0;
    for (int round = 0; round < rounds; round++) {
      int pick = random.nextInt(samples.size());
      Message damaged = damage(samples.get(pick), random);
      try {
        decode(decoder, damaged, rows, format);
      } catch (BadRecordException e) {
        assertThat(e.getMessage()).isNotBlank().hasSizeLessThan(5000);
        bad++;
      } catch (RuntimeException | Error e) {
        throw new AssertionError("Round " + round + " on " + show(damaged), e);
      }
      if (round % 8 == 0) {
        assertThat(decode(decoder, samples.get(pick), rows, format))
            .as("after round %d", round)
            .isEqualTo(sound.get(pick));
      }
    }
    assertThat(bad).as("bad records").isStrictlyBetween(0, rounds);
  }

  private static String decode(
      MessageDecoder decoder, Message message, DecodedRows rows, SourceFormat format) {
    rows.clear();
    decoder.decode(message, rows);
    return Decoding.show(
            rows, format.schema(), IntStream.range(0, format.schema().size()).toArray())
        .toString();
  }

  private static String show(Message message) {
    return Stream.of(message.key(), message.value())
        .map(bytes ->
            bytes == null
                ? "null"
                : HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 2000)))
        .toList()
        .toString();
  }

  private static Message damage(Message sample, Random random) {
    boolean key = sample.value() == null || (sample.key() != null && random.nextInt(4) == 0);
    byte[] bytes = key ? sample.key() : sample.value();
    for (int i = random.nextInt(3); i >= 0; i--) {
      bytes = damage(bytes, random);
    }
    return key ? PlainMessage.of(bytes, sample.value()) : PlainMessage.of(sample.key(), bytes);
  }

  private static byte[] damage(byte[] bytes, Random random) {
    int from = random.nextInt(bytes.length + 1);
    int to = Math.min(bytes.length, from + random.nextInt(12));
    int next = Math.min(bytes.length, from + 1);
    byte[] splinter = SPLINTERS.get(random.nextInt(SPLINTERS.size()));
    return switch (random.nextInt(8)) {
      case 0 -> Arrays.copyOf(bytes, from);
      case 1 -> splice(bytes, from, to, new byte[0]);
      case 2 -> splice(bytes, from, next, new byte[] {(byte) random.nextInt()});
      case 3 -> splice(bytes, from, next, new byte[] {(byte) ('0' + random.nextInt(10))});
      case 4 -> splice(bytes, from, from, Arrays.copyOfRange(bytes, from, to));
      case 5 -> splice(bytes, from, to, splinter);
      default -> splice(bytes, from, from, splinter);
    };
  }

  private static byte[] splice(byte[] bytes, int from, int to, byte[] middle) {
    byte[] spliced = Arrays.copyOf(bytes, bytes.length - (to - from) + middle.length);
    System.arraycopy(middle, 0, spliced, from, middle.length);
    System.arraycopy(bytes, to, spliced, from + middle.length, bytes.length - to);
    return spliced;
  }
}
