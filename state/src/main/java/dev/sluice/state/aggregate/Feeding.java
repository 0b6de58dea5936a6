package dev.sluice.state.aggregate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.ApproximatePercentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Runs a function over a {@link Bag}, where it can at a cost that follows the distinct values and
 * not their counts. Sent to executors.
 */
final class Feeding implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int WORTH_DOUBLING = 128;

  /** A sample this many times the accuracy adds a tenth to the error that a percentile may have. */
  private static final int SAMPLE_BY_ACCURACY = 10;

  private final long repeats;
  private final boolean doubles;
  private final long mostRows;

  /** The function sees each value at most {@code repeats} times. */
  Feeding(AggregateFunction function, long repeats) {
    this.repeats = repeats;
    this.doubles =
        function instanceof DeclarativeAggregate || function.nodeName().matches("Percentile|Mode");
    this.mostRows =
        function instanceof ApproximatePercentile && !function.children().head().foldable()
            ? SAMPLE_BY_ACCURACY
                * ((Number)
                        ((ApproximatePercentile) function)
                            .accuracyExpression()
                            .eval(InternalRow.empty()))
                    .longValue()
            : Long.MAX_VALUE;
  }

  @Nullable Object evaluate(SparkFunction.Runner function, Bag bag) {
    List<Tuple2<InternalRow, Long>> values = new ArrayList<>();
    new TreeMap<>(bag.counts)
        .forEach((value, count) ->
            values.add(
                new Tuple2<>(
                    bag.arguments.readAlone(value.reader()), Math.min(count[0], repeats))));
    long rows = values.stream().mapToLong(Tuple2::_2).sum();
    InternalRow buffer = function.newBuffer();
    for (Tuple2<InternalRow, Long> value : rows > mostRows ? sample(values) : values) {
      if (doubles && value._2() >= WORTH_DOUBLING) {
        function.repeat(buffer, value._1(), value._2());
      } else {
        for (long i = value._2(); i > 0; i--) {
          function.update(buffer, value._1());
        }
      }
    }
    return function.result(buffer);
  }

  /** Rows at even steps through the sorted values, which leaves every rank where it is. */
  @SuppressWarnings("unchecked") // A percentile is of numbers or times.
  private List<Tuple2<InternalRow, Long>> sample(List<Tuple2<InternalRow, Long>> values) {
    values.removeIf(value -> value._1().isNullAt(0));
    values.sort(Comparator.comparing(value -> (Comparable<Object>) value._1().get(0, null)));
    double share = Math.min(1, (double) mostRows / values.stream().mapToLong(Tuple2::_2).sum());
    List<Tuple2<InternalRow, Long>> sample = new ArrayList<>();
    long before = 0;
    for (Tuple2<InternalRow, Long> value : values) {
      long upTo = before + value._2();
      sample.add(new Tuple2<>(value._1(), Math.round(upTo * share) - Math.round(before * share)));
      before = upTo;
    }
    return sample;
  }
}
