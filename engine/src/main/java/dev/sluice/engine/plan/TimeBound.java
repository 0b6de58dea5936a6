package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Seqs;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** What a join's condition says of the right side's time less the left's: at least, and at most. */
final class TimeBound {
  private static final String SHIFTS =
      "Cast|TimeAdd|TimeSub|TimestampAddInterval|TimestampAddYMInterval";

  /** Days and months differ in length, so a shift is measured twice a day for four years. */
  private static final int SAMPLES = 2 * 1461;

  private static final long FIRST_SAMPLE = TimeUnit.DAYS.toMicros(18_262);

  /** The two times that the join goes by. */
  final Shifted left;

  final Shifted right;
  long least = Long.MIN_VALUE;
  long most = Long.MAX_VALUE;

  private TimeBound(Shifted left, Shifted right) {
    this.left = left;
    this.right = right;
  }

  /** The first pair of times that the conditions bound on both sides. */
  static Optional<TimeBound> of(List<Expression> conditions, Join join) {
    Map<List<Object>, TimeBound> bounds = new LinkedHashMap<>();
    for (Expression condition : conditions) {
      if (!(condition instanceof BinaryComparison)) {
        continue;
      }
      List<Expression> terms = Seqs.list(condition.children());
      for (int first = 0; first < 2; first++) {
        Shifted left = Shifted.of(terms.get(first), join.left());
        Shifted right = Shifted.of(terms.get(1 - first), join.right());
        if (left != null && right != null) {
          bounds
              .computeIfAbsent(
                  Arrays.asList(left.timing.base, right.timing.base),
                  bases -> new TimeBound(left, right))
              .narrow(condition.nodeName(), first == 0 ? "Greater" : "Less", left, right);
        }
      }
    }
    return bounds.values().stream()
        .filter(bound -> bound.least != Long.MIN_VALUE && bound.most != Long.MAX_VALUE)
        .findFirst();
  }

  /**
   * {@code leftIsLater} starts the names of the comparisons that put the left term after the right.
   */
  private void narrow(String comparison, String leftIsLater, Shifted leftTerm, Shifted rightTerm) {
    boolean equal = comparison.startsWith("Equal");
    if (equal || comparison.startsWith(leftIsLater)) {
      most = Math.min(most, leftTerm.mostAfter(left) - rightTerm.leastAfter(right));
    }
    if (equal || !comparison.startsWith(leftIsLater)) {
      least = Math.max(least, leftTerm.leastAfter(left) - rightTerm.mostAfter(right));
    }
  }

  /** A time column plus constant intervals. */
  static final class Shifted {
    final Expression column;
    final Timing timing;
    private long least;
    private long most;

    private Shifted(Expression column, Timing timing) {
      this.column = column;
      this.timing = timing;
    }

    static @Nullable Shifted of(Expression term, LogicalPlan side) {
      Expression column =
          term.dataType() instanceof StructType && ((StructType) term.dataType()).size() == 2
              ? new GetStructField(term, Timing.END, Option.empty())
              : term;
      Optional<Timing> timing = Timing.of(side, column);
      if (timing.isPresent()) {
        return new Shifted(column, timing.get());
      }
      List<Expression> parts = Seqs.list(term.children());
      if (!term.nodeName().matches(SHIFTS)
          || !term.dataType().equals(DataTypes.TimestampType)
          || !parts.stream().skip(1).allMatch(Expression::foldable)) {
        return null;
      }
      Shifted inner = of(parts.get(0), side);
      if (inner != null) {
        parts.set(0, new BoundReference(0, DataTypes.TimestampType, false));
        inner.shift(term.withNewChildren(Seqs.of(parts)));
      }
      return inner;
    }

    private void shift(Expression ofTime) {
      LongSummaryStatistics shifts =
          LongStream.range(0, SAMPLES)
              .map(sample -> FIRST_SAMPLE + sample * TimeUnit.HOURS.toMicros(12))
              .map(time -> (Long) ofTime.eval(new GenericInternalRow(new Object[] {time})) - time)
              .summaryStatistics();
      least += shifts.getMin();
      most += shifts.getMax();
    }

    /** How far this term is after the bare column of another with the same base. */
    long leastAfter(Shifted other) {
      return least
          + (column.semanticEquals(other.column) ? 0 : timing.leastShift - other.timing.mostShift);
    }

    long mostAfter(Shifted other) {
      return most
          + (column.semanticEquals(other.column) ? 0 : timing.mostShift - other.timing.leastShift);
    }
  }
}
