package dev.sluice.engine.plan;

import dev.sluice.conf.SettingException;
import dev.sluice.core.Columns;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.state.PartitionTime;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteWriter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * What a source's scan adds to each row for state: its event time with the watermark that it met,
 * or a table's primary key. Sent to executors.
 */
final class Stamping implements Serializable {
  private static final long serialVersionUID = 1L;

  static final Stamping NONE = new Stamping(null, new BitSet());

  /** Bound to the source's columns. */
  private final @Nullable Expression time;

  private final BitSet key;

  private Stamping(@Nullable Expression time, BitSet key) {
    this.time = time;
    this.key = key;
  }

  /** Sets the source's stamping, and returns its rows with the watermark's column as stamped. */
  static Dataset<Row> declare(Context context, Source source, Dataset<Row> rows) {
    if (source.conf().isTable() && context.job().statePath().isPresent()) {
      source.stampWith(new Stamping(null, source.key()));
    }
    if (!source.messageColumns().contains(MessageColumn.EVENT_TIME)) {
      return rows;
    }
    String name = source.conf().watermark().orElseThrow(IllegalStateException::new).column();
    LogicalPlan plan = rows.queryExecution().analyzed();
    Attribute column =
        Columns.find(rows.schema(), name)
            .map(ordinal -> plan.output().apply(ordinal))
            .orElseThrow(() -> refusal(name, "is no column of the source"));
    if (!column.dataType().equals(DataTypes.TimestampType)) {
      throw refusal(name, "is " + column.dataType().simpleString() + ", not a timestamp");
    }
    if (Trees.collect(plan, Alias.class).stream()
        .anyMatch(alias -> alias.exprId().equals(column.exprId()) && Volatility.variesIn(alias))) {
      throw refusal(
          name, "reads the clock or draws lots; for the time of arrival, name processing_time");
    }
    List<Attribute> own = Expressions.output(Trees.collect(plan, LogicalRelation.class).get(0));
    source.stampWith(
        new Stamping(
            Expressions.bind(Simplified.above(context.spark(), plan, column), own), new BitSet()));
    return rows.withColumn(column.name(), functions.col(MessageColumn.EVENT_TIME.columnName));
  }

  private static SettingException refusal(String column, String problem) {
    return new SettingException(
        "watermark",
        String.format(
            "The watermark's column '%s' %s. Name a timestamp column, or make one, as in \"computed\": {\"ts\": \"to_timestamp(raw)\"}.",
            column, problem));
  }

  /** Adds the source's columns that it reads or fills. */
  void need(Source source, BitSet columns) {
    columns.or(key);
    if (time != null) {
      Trees.collect(time, BoundReference.class).forEach(column -> columns.set(column.ordinal()));
      columns.set(source.schema().size() - 1);
    }
  }

  /** One task's stamper. {@code partition} is null when no operator follows the watermark. */
  Consumer<DecodedRows> open(SourceScan scan, @Nullable PartitionTime partition, long nowMillis) {
    int[] columns = scan.columns();
    if (time != null) {
      Expression bound =
          Trees.rewrite(
              time,
              node ->
                  node instanceof BoundReference
                      ? Trees.withArgument(
                          node, 0, Arrays.binarySearch(columns, ((BoundReference) node).ordinal()))
                      : node);
      return new TimeStamper(scan.source().conf(), bound, columns.length, partition, nowMillis);
    }
    if (key.isEmpty()) {
      return rows -> {};
    }
    RowCodec codec =
        new RowCodec(
            scan.schema(),
            scan.source().keyFields().stream()
                .mapToInt(field -> scan.schema().fieldIndex(field.name()))
                .toArray());
    ByteWriter bytes = new ByteWriter();
    return rows -> {
      for (int step = 0; step < rows.size(); step++) {
        InternalRow row = rows.row(step);
        row.update(columns.length + HiddenColumns.KEY, codec.write(row, bytes.clear()).toArray());
      }
    };
  }
}
