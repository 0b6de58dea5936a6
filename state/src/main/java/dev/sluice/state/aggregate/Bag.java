package dev.sluice.state.aggregate;

import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * How often each value of the arguments has come. This serves any function, with DISTINCT or over
 * rows that may be taken back, and does not depend on Spark's own layouts or on the order of
 * merges.
 */
class Bag implements Accumulator {
  final Map<Bytes, long[]> counts = new HashMap<>();
  final RowCodec arguments;
  private final ByteWriter scratch;
  private final Function<Bag, @Nullable Object> evaluation;

  private Bag(RowCodec arguments, ByteWriter scratch, Function<Bag, @Nullable Object> evaluation) {
    this.arguments = arguments;
    this.scratch = scratch;
    this.evaluation = evaluation;
  }

  /** The function sees each value at most this often. It is bound to the arguments alone. */
  static Factory of(RowCodec arguments, AggregateFunction bound, long repeats) {
    SparkFunction function = SparkFunction.of(bound);
    Feeding feeding = new Feeding(bound, repeats);
    return () -> {
      SparkFunction.Runner runner = function.open();
      ByteWriter scratch = new ByteWriter();
      return () -> new Bag(arguments, scratch, bag -> feeding.evaluate(runner, bag));
    };
  }

  static Factory countDistinct(RowCodec arguments) {
    return () -> {
      ByteWriter scratch = new ByteWriter();
      return () -> new DistinctCount(arguments, scratch);
    };
  }

  @Override
  public void add(InternalRow row, int weight) {
    Bytes value = Bytes.viewOf(arguments.write(row, scratch.clear()));
    long[] count = counts.get(value);
    if (count == null) {
      counts.put(value.kept(), new long[] {weight});
    } else {
      count[0] += weight;
    }
  }

  @Override
  public void merge(ByteReader in) {
    while (in.hasMore()) {
      counts.computeIfAbsent(Bytes.of(in.readField().toArray()), value -> new long[1])[0] +=
          in.readNumber();
    }
  }

  @Override
  public void write(ByteWriter out) {
    counts.forEach((value, count) -> {
      if (count[0] != 0) {
        value.writeAsField(out).writeNumber(count[0]);
      }
    });
  }

  @Override
  public @Nullable Object result() {
    return evaluation.apply(this);
  }

  /** Once settled it is only a number, so a batch costs the same however many values there are. */
  private static final class DistinctCount extends Bag {
    private long settled;

    DistinctCount(RowCodec arguments, ByteWriter scratch) {
      super(arguments, scratch, bag -> ((DistinctCount) bag).settled + bag.counts.size());
    }

    @Override
    public void add(InternalRow row, int weight) {
      if (!arguments.hasNull(row)) {
        super.add(row, weight);
      }
    }

    @Override
    public void merge(ByteReader in) {
      settled += in.readNumber();
      super.merge(in);
    }

    @Override
    public void write(ByteWriter out) {
      super.write(out.writeNumber(settled));
    }

    @Override
    public void settle(Members members) {
      counts.forEach((value, change) -> {
        long before = members.count(value, change[0]);
        settled += Long.signum(before + change[0]) - Long.signum(before);
      });
      counts.clear();
    }
  }
}
