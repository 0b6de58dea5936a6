package dev.sluice.state.aggregate;

import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.jspecify.annotations.Nullable;

/** The arguments in the order of their rows, for first, last and collect_list. */
final class Sequence implements Accumulator {
  /** How many rows may gather before those between the ends are let go. */
  private static final int SLACK = 16;

  private final SparkFunction.Runner function;
  private final RowCodec arguments;
  private final Rank rank;
  private final boolean endsSuffice;
  private final ByteWriter scratch;
  private List<Bytes> rows = new ArrayList<>();

  private Sequence(
      SparkFunction.Runner function,
      RowCodec arguments,
      Rank rank,
      boolean endsSuffice,
      ByteWriter scratch) {
    this.function = function;
    this.arguments = arguments;
    this.rank = rank;
    this.endsSuffice = endsSuffice;
    this.scratch = scratch;
  }

  /** The function is bound to the arguments alone. */
  static Factory of(RowCodec arguments, AggregateFunction bound, Rank rank) {
    SparkFunction function = SparkFunction.of(bound);
    boolean endsSuffice = bound instanceof DeclarativeAggregate;
    return () -> {
      SparkFunction.Runner runner = function.open();
      ByteWriter scratch = new ByteWriter();
      return () -> new Sequence(runner, arguments, rank, endsSuffice, scratch);
    };
  }

  @Override
  public void add(InternalRow row, int weight) {
    rows.add(Bytes.of(arguments.write(row, rank.write(row, scratch.clear())).toArray()));
    if (endsSuffice && rows.size() > SLACK) {
      order();
    }
  }

  @Override
  public void merge(ByteReader in) {
    while (in.hasMore()) {
      rows.add(Bytes.of(in.readField().toArray()));
    }
  }

  @Override
  public void write(ByteWriter out) {
    order();
    rows.forEach(row -> row.writeAsField(out));
  }

  @Override
  public @Nullable Object result() {
    order();
    InternalRow buffer = function.newBuffer();
    rows.forEach(row -> function.update(buffer, arguments.readAlone(afterRank(row))));
    return function.result(buffer);
  }

  /** The ends are the first and last rows, and the first and last that are not null. */
  private void order() {
    Collections.sort(rows);
    if (endsSuffice && rows.size() > 1) {
      List<Bytes> present = new ArrayList<>(rows);
      present.removeIf(row -> afterRank(row).hasMore() && afterRank(row).readLength() < 0);
      Set<Bytes> ends = new TreeSet<>();
      for (List<Bytes> among : Arrays.asList(rows, present)) {
        if (!among.isEmpty()) {
          Collections.addAll(ends, among.get(0), among.get(among.size() - 1));
        }
      }
      rows = new ArrayList<>(ends);
    }
  }

  private static ByteReader afterRank(Bytes row) {
    ByteReader in = row.reader();
    in.skip(Rank.BYTES);
    return in;
  }
}
