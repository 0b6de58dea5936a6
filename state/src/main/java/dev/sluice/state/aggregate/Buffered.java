package dev.sluice.state.aggregate;

import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** A function whose buffer has a fixed number of SQL values, such as min or stddev. */
final class Buffered implements Accumulator {
  private final SparkFunction.Runner function;
  private final RowCodec codec;
  private final InternalRow buffer;

  private Buffered(SparkFunction.Runner function, RowCodec codec) {
    this.function = function;
    this.codec = codec;
    this.buffer = function.newBuffer();
  }

  static Factory of(AggregateFunction bound) {
    SparkFunction function = SparkFunction.of(bound);
    RowCodec codec = RowCodec.ofAll(bound.aggBufferSchema());
    return () -> {
      SparkFunction.Runner runner = function.open();
      return () -> new Buffered(runner, codec);
    };
  }

  @Override
  public void add(InternalRow row, int weight) {
    function.update(buffer, row);
  }

  @Override
  public void merge(ByteReader in) {
    function.merge(buffer, codec.readAlone(in));
  }

  @Override
  public void write(ByteWriter out) {
    codec.write(buffer, out);
  }

  @Override
  public @Nullable Object result() {
    return function.result(buffer);
  }
}
