package dev.sluice.state.aggregate;

import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** {@code count}, {@code sum} and {@code avg}: a count of values, and in subclasses their sum. */
class Total implements Accumulator {
  private final int[] arguments;
  long count;

  Total(int... arguments) {
    this.arguments = arguments;
  }

  /** The argument is a bigint, a double or a decimal. */
  static Factory sum(int ordinal, DataType argument, DataType result, Mode mode) {
    int[] arguments = {ordinal};
    if (argument.equals(DataTypes.LongType)) {
      return () -> () -> new OfLongs(arguments);
    }
    return argument instanceof DecimalType || mode.retracts
        ? () -> () -> new Exact(arguments, argument, result, mode.averages)
        : () -> () -> new OfDoubles(arguments, mode.averages);
  }

  /** What a sum is for. */
  enum Mode {
    SUM(false, false),
    AVERAGE(true, false),
    CHANGING_SUM(false, true),
    CHANGING_AVERAGE(true, true);

    final boolean averages;
    final boolean retracts;

    Mode(boolean averages, boolean retracts) {
      this.averages = averages;
      this.retracts = retracts;
    }
  }

  @Override
  public final void add(InternalRow row, int weight) {
    for (int ordinal : arguments) {
      if (row.isNullAt(ordinal)) {
        return;
      }
    }
    count += weight;
    if (arguments.length > 0) {
      addValue(row, arguments[0], weight);
    }
  }

  void addValue(InternalRow row, int ordinal, int weight) {}

  @Override
  public void merge(ByteReader in) {
    count += in.readNumber();
  }

  @Override
  public void write(ByteWriter out) {
    out.writeNumber(count);
  }

  @Override
  public @Nullable Object result() {
    return count;
  }

  private static final class OfLongs extends Total {
    private long sum;

    OfLongs(int[] arguments) {
      super(arguments);
    }

    @Override
    void addValue(InternalRow row, int ordinal, int weight) {
      sum += weight * row.getLong(ordinal);
    }

    @Override
    public void merge(ByteReader in) {
      super.merge(in);
      sum += in.readNumber();
    }

    @Override
    public void write(ByteWriter out) {
      out.writeNumber(count).writeNumber(sum);
    }

    @Override
    public @Nullable Object result() {
      return count == 0 ? null : sum;
    }
  }

  private static final class OfDoubles extends Total {
    private final boolean averages;
    private double sum;

    OfDoubles(int[] arguments, boolean averages) {
      super(arguments);
      this.averages = averages;
    }

    @Override
    void addValue(InternalRow row, int ordinal, int weight) {
      sum += row.getDouble(ordinal);
    }

    @Override
    public void merge(ByteReader in) {
      super.merge(in);
      sum += Double.longBitsToDouble(in.readSortable());
    }

    @Override
    public void write(ByteWriter out) {
      out.writeNumber(count).writeSortable(Double.doubleToLongBits(sum));
    }

    @Override
    public @Nullable Object result() {
      return count == 0 ? null : averages ? sum / count : sum;
    }
  }

  /** For decimals, and for doubles that may be taken back and must then leave no trace. */
  private static final class Exact extends Total {
    private static final double[] NOT_FINITE = {
      Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    private final DataType argument;
    private final DataType result;
    private final boolean averages;
    private final long[] notFinite = new long[NOT_FINITE.length];
    private BigDecimal sum = BigDecimal.ZERO;

    Exact(int[] arguments, DataType argument, DataType result, boolean averages) {
      super(arguments);
      this.argument = argument;
      this.result = result;
      this.averages = averages;
    }

    @Override
    void addValue(InternalRow row, int ordinal, int weight) {
      BigDecimal value;
      if (argument instanceof DecimalType) {
        DecimalType type = (DecimalType) argument;
        value = row.getDecimal(ordinal, type.precision(), type.scale()).toJavaBigDecimal();
      } else {
        double real = row.getDouble(ordinal);
        if (!Double.isFinite(real)) {
          notFinite[Double.isNaN(real) ? 0 : real > 0 ? 1 : 2] += weight;
          return;
        }
        value = new BigDecimal(real);
      }
      sum = weight > 0 ? sum.add(value) : sum.subtract(value);
    }

    @Override
    public void merge(ByteReader in) {
      super.merge(in);
      sum =
          sum.add(new BigDecimal(new BigInteger(in.readField().toArray()), (int) in.readNumber()));
      for (int i = 0; i < notFinite.length; i++) {
        notFinite[i] += in.readNumber();
      }
    }

    @Override
    public void write(ByteWriter out) {
      out.writeNumber(count)
          .writeField(new ByteReader(sum.unscaledValue().toByteArray()))
          .writeNumber(sum.scale());
      for (long values : notFinite) {
        out.writeNumber(values);
      }
    }

    @Override
    public @Nullable Object result() {
      if (count == 0) {
        return null;
      }
      long divisor = averages ? count : 1;
      if (result instanceof DecimalType) {
        DecimalType type = (DecimalType) result;
        BigDecimal value =
            sum.divide(BigDecimal.valueOf(divisor), type.scale(), RoundingMode.HALF_UP);
        return value.precision() > type.precision()
            ? null
            : Decimal.apply(value, type.precision(), type.scale());
      }
      double total = sum.doubleValue();
      for (int i = 0; i < notFinite.length; i++) {
        total += notFinite[i] > 0 ? NOT_FINITE[i] : 0;
      }
      return total / divisor;
    }
  }
}
