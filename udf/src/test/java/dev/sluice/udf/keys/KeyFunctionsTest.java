package dev.sluice.udf.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.udf.calls.Binder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** The bytes here are in users' tables: they must never change. */
class KeyFunctionsTest {
  private static final Literal NO_TEXT = new Literal(null, DataTypes.StringType);

  private final Random random = new Random(1);

  @Test
  void saltIsTheCrc32OfTheKeysText() {
    // CBF43926, or 3421780262, is CRC-32's published check value.
    assertThat(call(Salt::bind, "123456789", 1000)).hasToString("262");
    assertThat(call(Salt::bind, 123456789, 16)).hasToString("06");
    assertThat(call(Salt::bind, 123456789L, 10)).hasToString("2");
    assertThat(call(Salt::bind, "123456789".getBytes(UTF_8), 101))
        .hasToString("%03d", 3421780262L % 101);
    assertThat(call(Salt::bind, NO_TEXT, 16)).isNull();
    assertThatThrownBy(() -> call(Salt::bind, "a", 0)).hasMessageContaining("salt(id, 16)");
    assertThatThrownBy(() -> call(Salt::bind, 1.5, 4)).hasMessageContaining("not double");
  }

  @Test
  void saltSpreadsConsecutiveKeys() {
    int[] counts = new int[16];
    for (int id = 0; id < 3200; id++) {
      counts[Integer.parseInt(call(Salt::bind, "order-" + id, 16).toString())]++;
    }
    assertThat(Arrays.stream(counts)).allSatisfy(count -> assertThat(count).isBetween(160, 240));
  }

  @Test
  void aReversedTimestampIsTheLargestLongLessItsMilliseconds() {
    assertThat(call(ReverseTimestamp::bind, Instant.parse("2024-01-01T00:00:00.001999Z")))
        .isEqualTo(9223370332787575806L);
    assertThat(call(ReverseTimestamp::bind, 1704067200001L)).isEqualTo(9223370332787575806L);
    assertThat(call(ReverseTimestamp::bind, Instant.EPOCH.minusNanos(1000))).isNull();
    assertThatThrownBy(() -> call(ReverseTimestamp::bind, "2024")).hasMessageContaining("(string)");
  }

  @Test
  void aRowKeysBytesArePinned() {
    assertThat(hex("é", "")).isEqualTo("c3a90000");
    assertThat(hex(new byte[] {0, 1, 2, -1}, true, false)).isEqualTo("0101010202ff000100");
    assertThat(hex(-1, 1L)).isEqualTo("7fffffffffffffff8000000000000001");
    assertThat(hex((byte) 5, (short) 5)).isEqualTo(hex(5, 5L));
    assertThat(hex(1.5, -1.5f)).isEqualTo("bff80000000000004007ffffffffffff");
    assertThat(hex(-0.0)).isEqualTo(hex(0.0)).isEqualTo("8000000000000000");
    assertThat(hex(new BigDecimal("12.50"), new BigDecimal("0.00"), new BigDecimal("-0.05")))
        .isEqualTo("c231323500" + "80" + "40caff");
    assertThat(hex(LocalDate.ofEpochDay(2), Instant.ofEpochMilli(1)))
        .isEqualTo("800000000000000280000000000003e8");
    assertThat(call(RowKey::bind, "a", NO_TEXT)).isNull();
  }

  @Test
  void rowKeysSortAsTheirPartsDo() {
    double[] odd = {0, Double.NaN, Double.MIN_VALUE, Double.POSITIVE_INFINITY, -Double.MAX_VALUE};
    List<Part<?>> kinds =
        List.of(
            new Part<>(this::bytes, Arrays::compareUnsigned),
            new Part<>(
                this::text,
                (a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray())),
            new Part<>(() -> random.nextLong() >> random.nextInt(64), Long::compare),
            new Part<>(random::nextBoolean, Boolean::compare),
            new Part<>(
                () ->
                    random.nextBoolean() ? odd[random.nextInt(odd.length)] : random.nextGaussian(),
                Double::compare),
            new Part<>(this::decimal, BigDecimal::compareTo));
    for (int round = 0; round < 5_000; round++) {
      List<Object> one = new ArrayList<>();
      List<Object> other = new ArrayList<>();
      int order = 0;
      for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
        int next = kinds.get(random.nextInt(kinds.size())).draw(one, other, random.nextInt(3) == 0);
        order = order == 0 ? next : order;
      }
      String first = hex(one.toArray());
      String second = hex(other.toArray());
      assertThat(Integer.signum(first.compareTo(second)))
          .as("%s (%s) against %s (%s)", one, first, other, second)
          .isEqualTo(Integer.signum(order));
      assertThat(second.startsWith(hex(one.get(0))))
          .as("whether %s is under the prefix of %s", second, first)
          .isEqualTo(hex(one.get(0)).equals(hex(other.get(0))));
    }
  }

  private record Part<T>(Supplier<T> values, Comparator<T> order) {
    /** Adds a value to each list, and compares the two. */
    int draw(List<Object> one, List<Object> other, boolean same) {
      T first = values.get();
      T second = same ? first : values.get();
      one.add(first);
      other.add(second);
      return order.compare(first, second);
    }
  }

  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(4)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (random.nextInt(4) - 1);
    }
    return bytes;
  }

  private String text() {
    int[] letters = {0, 1, 'a', 'é', 0xFFFD, 0x1F600};
    int[] drawn = random.ints(random.nextInt(4), 0, letters.length).map(i -> letters[i]).toArray();
    return new String(drawn, 0, drawn.length);
  }

  private BigDecimal decimal() {
    boolean wide = random.nextInt(4) == 0;
    BigDecimal value =
        new BigDecimal(new BigInteger(wide ? 126 : 7, random), random.nextInt(wide ? 39 : 3));
    return random.nextBoolean() ? value : value.negate();
  }

  private static String hex(Object... parts) {
    return HexFormat.of().formatHex((byte[]) call(RowKey::bind, parts));
  }

  private static Object call(Binder function, Object... values) {
    List<Expression> arguments =
        Arrays.stream(values).<Expression>map(Literal$.MODULE$::apply).toList();
    return function.bind(arguments).eval(InternalRow.empty());
  }
}
