package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.alias;
import static dev.sluice.core.catalyst.Expressions.output;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.formats.cells.CellCodec;
import dev.sluice.joins.HBaseLookup;
import dev.sluice.joins.LookupCache;
import dev.sluice.joins.LookupTable;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Cuts a plan for a lookup, for SQL's joins and a sink's alike. */
final class Lookups {
  private final SparkSession spark;
  private final CellCodec keyCodec;
  private final LookupTable table;
  private final LookupCache cache;

  Lookups(SparkSession spark, CellCodec keyCodec, LookupTable table, LookupCache cache) {
    this.spark = spark;
    this.keyCodec = keyCodec;
    this.table = table;
    this.cache = cache;
  }

  /**
   * The flow with {@code added} after its columns: the key, the table's cells, and whether it found
   * the row.
   */
  Flow append(Flow flow, Expression key, List<Attribute> added) {
    LogicalPlan keyed =
        Expressions.append(
            flow.plan(), Collections.singletonList(alias(flow.unlessRemoved(key), "key")));
    HBaseLookup lookup = new HBaseLookup(new Query(spark, keyed), keyCodec, table, cache);
    Inputs inputs = flow.lineage().of(key).and(Inputs.LOOKED_UP);
    return flow.through(
            Query.leaf(spark, lookup, Flow.concat(output(flow.plan()), added)), flow.order())
        .knowing(added, Collections.nCopies(added.size(), inputs));
  }
}
