package dev.sluice.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Label;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** Each call runs as generated code, which has no fallback here, and interpreted. */
class StaticMethodTest {
  private static final Literal NO_INT = new Literal(null, DataTypes.IntegerType);

  public static final class Methods {
    public static String which(int value) {
      return "int";
    }

    public static String which(Integer value) {
      return "Integer " + value;
    }

    public static String which(long value) {
      return "long";
    }

    public static String which(double value) {
      return "double";
    }

    public static String which(Instant value) {
      return "Instant " + value;
    }

    public static String which(Timestamp value) {
      return "Timestamp";
    }

    public static String which(Object value) {
      return "Object " + value;
    }

    public static String which(String first, long... more) {
      return first + Arrays.toString(more);
    }

    public static int mixed(long one, int other) {
      return 1;
    }

    public static int mixed(int one, long other) {
      return 2;
    }

    public static boolean all(boolean z, byte b, short s, float f, byte[] bytes, String[] texts) {
      return z && b + s + f + bytes.length + texts.length == 9;
    }

    public static BigDecimal power(BigDecimal value, int exponent) {
      return value.pow(exponent);
    }

    public static Map<String, LocalDate[]> days(int[] offsets) {
      return new TreeMap<>(
          Map.of(
              "d",
              Arrays.stream(offsets).mapToObj(LocalDate::ofEpochDay).toArray(LocalDate[]::new)));
    }
  }

  @Test
  void theOverloadThatNeedsTheLeastCastingIsCalled() {
    assertThat(call("which", 1)).isEqualTo("Integer 1");
    assertThat(call("which", NO_INT)).isEqualTo("Integer null");
    assertThat(call("which", (short) 1)).isEqualTo("Integer 1");
    assertThat(call("which", 1L)).isEqualTo("long");
    assertThat(call("which", 1f)).isEqualTo("double");
    assertThat(call("which", new BigDecimal("1.5"))).isEqualTo("double");
    assertThat(call("which", Instant.ofEpochMilli(-1)))
        .isEqualTo("Instant 1969-12-31T23:59:59.999Z");
    assertThat(call("which", "a")).isEqualTo("Object a");
    assertThat(call("which", "a", 1, 2L)).isEqualTo("a[1, 2]");
  }

  @Test
  void aCallThatFitsNoneOrSeveralNamesThem() {
    assertThatThrownBy(() -> call("mixed", 1, 1))
        .hasMessageContaining("(int, int) fits mixed(int, long) and mixed(long, int) equally well");
    assertThatThrownBy(() -> call("mixed", 1L, 1L))
        .hasMessageContaining("(bigint, bigint) does not fit mixed(int, long) or mixed(long, int)");
  }

  @Test
  void aNullForAPrimitiveGivesNull() {
    assertThat(call("mixed", 1L, 1)).isEqualTo("1");
    assertThat(call("mixed", 1L, NO_INT)).isEqualTo("null");
    assertThat(call("which", "a", NO_INT)).isEqualTo("null");
  }

  @Test
  void typesAreInferred() {
    assertThat(call("all", true, (byte) 1, (short) 2, 3f, new byte[2], new String[] {"a"}))
        .isEqualTo("true");
    assertThat(call("power", new BigDecimal("1.5"), 2)).isEqualTo("2.250000000000000000");
    assertThat(bind("days", (Object) new int[] {1}).dataType().catalogString())
        .isEqualTo("map<string,array<date>>");
  }

  @Test
  void aDecimalThatIsTooLargeIsAnErrorAndNotNull() {
    assertThatThrownBy(() -> call("power", 10, 20))
        .hasMessageContainingAll("The function f", "does not fit decimal(38,18)");
  }

  private static String call(String method, Object... values) {
    Expression call = bind(method, values);
    InternalRow generated =
        GenerateUnsafeProjection.generate(Seqs.of(List.of(call)), false).apply(InternalRow.empty());
    String result = String.valueOf(generated.get(0, call.dataType()));
    assertThat(String.valueOf(call.eval(InternalRow.empty()))).as("interpreted").isEqualTo(result);
    return result;
  }

  private static Expression bind(String method, Object... values) {
    return StaticMethod.binder(
            new Label("f", "Methods", Optional.of(method)), Methods.class, method)
        .bind(Arrays.stream(values).<Expression>map(Literal$.MODULE$::apply).toList());
  }
}
