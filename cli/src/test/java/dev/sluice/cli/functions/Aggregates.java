package dev.sluice.cli.functions;

import dev.sluice.udf.Aggregate;
import dev.sluice.udf.ReversibleAggregate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.expressions.MutableAggregationBuffer;
import org.apache.spark.sql.expressions.UserDefinedAggregateFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Users' aggregate functions. */
public final class Aggregates {
  private Aggregates() {}

  /** The two largest values. It depends on the comparator that its constructor sets. */
  public static final class TopTwo implements Aggregate<TopTwo, List<Long>> {
    private final TreeSet<Long> best = new TreeSet<>(Comparator.reverseOrder());

    public void add(long value) {
      best.add(value);
      if (best.size() > 2) {
        best.pollLast();
      }
    }

    @Override
    public void merge(TopTwo other) {
      other.best.forEach(this::add);
    }

    @Override
    public List<Long> result() {
      return new ArrayList<>(best);
    }
  }

  /** Its comparator could not come back from the state. */
  public static final class Forgetful implements Aggregate<Forgetful, String> {
    public final Map<Integer, TreeSet<String>> byLength = new TreeMap<>();

    public void add(String text) {
      byLength
          .computeIfAbsent(text.length(), unused -> new TreeSet<>(Comparator.reverseOrder()))
          .add(text);
    }

    @Override
    public void merge(Forgetful other) {
      other.byLength.values().forEach(texts -> texts.forEach(this::add));
    }

    @Override
    public String result() {
      return byLength.toString();
    }
  }

  /** How often each text has come. It fails if what was never added is taken back. */
  public static final class Tally implements ReversibleAggregate<Tally, String> {
    /** Stands for a new release of the class. */
    public static volatile int release = 1;

    private final Map<String, Integer> counts = new TreeMap<>();

    public void add(String text) {
      if (text != null) {
        counts.merge(text, 1, Integer::sum);
      }
    }

    @Override
    public void merge(Tally other) {
      other.counts.forEach((text, count) -> counts.merge(text, count, Integer::sum));
    }

    @Override
    public void subtract(Tally other) {
      other.counts.forEach((text, count) -> {
        int left = counts.getOrDefault(text, 0) - count;
        if (left < 0) {
          throw new IllegalStateException(text + " was never added");
        }
        counts.compute(text, (same, before) -> left == 0 ? null : left);
      });
    }

    @Override
    public String result() {
      return counts.toString();
    }

    @Override
    public int version() {
      return release;
    }
  }

  /** Has a field that cannot be stored. */
  public static final class Unstorable implements Aggregate<Unstorable, Long> {
    private Optional<Long> any = Optional.empty();

    public void add(long value) {
      any = Optional.of(value);
    }

    @Override
    public void merge(Unstorable other) {
      other.any.ifPresent(this::add);
    }

    @Override
    public Long result() {
      return any.orElse(null);
    }
  }

  /** The sum of squares, which must not overflow. */
  public static final class Squares extends UserDefinedAggregateFunction {
    @Override
    public StructType inputSchema() {
      return new StructType().add("value", DataTypes.LongType);
    }

    @Override
    public StructType bufferSchema() {
      return new StructType().add("sum", DataTypes.LongType);
    }

    @Override
    public DataType dataType() {
      return DataTypes.LongType;
    }

    @Override
    public boolean deterministic() {
      return true;
    }

    @Override
    public void initialize(MutableAggregationBuffer buffer) {
      buffer.update(0, 0L);
    }

    @Override
    public void update(MutableAggregationBuffer buffer, Row row) {
      if (!row.isNullAt(0)) {
        buffer.update(0, buffer.getLong(0) + Math.multiplyExact(row.getLong(0), row.getLong(0)));
      }
    }

    @Override
    public void merge(MutableAggregationBuffer buffer, Row other) {
      buffer.update(0, buffer.getLong(0) + other.getLong(0));
    }

    @Override
    public Object evaluate(Row buffer) {
      return buffer.getLong(0);
    }
  }

  /** The texts' total length. */
  public static final class Letters extends Aggregator<String, Long, Long> {
    @Override
    public Long zero() {
      return 0L;
    }

    @Override
    public Long reduce(Long sum, String text) {
      return text == null ? sum : Long.valueOf(sum + text.length());
    }

    @Override
    public Long merge(Long one, Long other) {
      return one + other;
    }

    @Override
    public Long finish(Long sum) {
      return sum;
    }

    @Override
    public Encoder<Long> bufferEncoder() {
      return Encoders.LONG();
    }

    @Override
    public Encoder<Long> outputEncoder() {
      return Encoders.LONG();
    }
  }
}
