package dev.sluice.joins;

import dev.sluice.conf.CacheConf;
import dev.sluice.core.Attempt;
import dev.sluice.core.Operator;
import dev.sluice.core.catalyst.Tasks;
import dev.sluice.formats.cells.CellCodec;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Appends to each row the HBase row whose key is its last column. Rows stay in their task and in
 * their order. A null key finds nothing and costs no request.
 */
public final class HBaseLookup implements Operator {
  private final Operator input;
  private final CellCodec keyCodec;
  private final LookupTable table;
  private final LookupCache cache;

  public HBaseLookup(Operator input, CellCodec keyCodec, LookupTable table, LookupCache cache) {
    this.input = input;
    this.keyCodec = keyCodec;
    this.table = table;
    this.cache = cache;
  }

  public Optional<CacheConf> cache() {
    return cache.conf();
  }

  public LookupTable table() {
    return table;
  }

  @Override
  public StructType schema() {
    StructType schema = input.schema();
    for (StructField field : table.schema().fields()) {
      schema = schema.add(field);
    }
    return schema;
  }

  @Override
  public List<Operator> inputs() {
    return Collections.singletonList(input);
  }

  @Override
  public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> inputs) {
    return Tasks.map(inputs.get(0), task(attempt, keyCodec, table, cache));
  }

  private static Tasks.Step<InternalRow, InternalRow> task(
      Attempt attempt, CellCodec keyCodec, LookupTable table, LookupCache cache) {
    return rows ->
        new LookupIterator(rows, keyCodec, table, cache.rows(table, attempt), attempt.counters());
  }
}
