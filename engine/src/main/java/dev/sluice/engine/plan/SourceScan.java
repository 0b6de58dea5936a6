package dev.sluice.engine.plan;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecords;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Operator;
import dev.sluice.core.catalyst.Tasks;
import dev.sluice.state.JobState;
import dev.sluice.state.PartitionTime;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Reads a source's ranges, each within one task, and decodes the columns that some pipeline uses.
 */
final class SourceScan implements Operator, Serializable {
  private static final long serialVersionUID = 1L;
  private static final long FEW_RECORDS_PER_CORE = 5_000;

  private final Source source;
  private final int[] columns;
  private final StructType schema;
  private final BadRecords.Policy onError;
  private final transient JobState state;

  SourceScan(Source source, BitSet used, BadRecords.Policy onError, JobState state) {
    source.stamping().need(source, used);
    this.state = state;
    this.source = source;
    this.columns = used.stream().toArray();
    this.onError = onError;
    StructType all = source.schema();
    this.schema =
        new StructType(
            Stream.concat(
                    used.stream().mapToObj(all::apply),
                    Arrays.stream(HiddenColumns.SCHEMA.fields()))
                .toArray(StructField[]::new));
  }

  Source source() {
    return source;
  }

  /** Places in the source's schema, ascending. */
  int[] columns() {
    return columns;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public List<Operator> inputs() {
    return Collections.emptyList();
  }

  @Override
  public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> inputs) {
    return read(attempt, onError);
  }

  JavaRDD<InternalRow> read(Attempt attempt, BadRecords.Policy policy) {
    PartitionTime.Start times =
        source
            .conf()
            .watermark()
            .filter(watermark -> state.isUsed())
            .map(watermark -> state.step().scan(source.conf().table(), watermark))
            .orElse(null);
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    List<MessageRange> ranges = attempt.batch().ranges(source.conf().table());
    if (ranges.isEmpty()) {
      return spark.emptyRDD();
    }
    JavaRDD<InternalRow> rows =
        Tasks.map(
            spark.parallelize(ranges, ranges.size()),
            one -> RangeRows.open(this, one.next(), attempt, policy.open(attempt), times));
    int cores = spark.defaultParallelism();
    return sharesTasks(ranges, cores) ? rows.coalesce(cores) : rows;
  }

  /**
   * A small range costs less than its task does. State is left out: it applies rows in the order of
   * their tasks, which a redo on other cores must keep.
   */
  private boolean sharesTasks(List<MessageRange> ranges, int cores) {
    return ranges.size() > cores
        && !state.isUsed()
        && ranges.stream().mapToLong(MessageRange::size).sum() <= FEW_RECORDS_PER_CORE * cores;
  }
}
