package dev.sluice.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Operation;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.RowShape;
import dev.sluice.core.SinkFormat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prints the first rows of each batch on the driver, a JSON object a line. */
public final class ConsoleSink implements Sink {
  private static final Logger LOG = LoggerFactory.getLogger(ConsoleSink.class);

  private final Lines lines;
  private final Consumer<String> out;

  public ConsoleSink(
      RowShape shape, SinkFormat json, int most, BadRecords.Policy onError, Consumer<String> out) {
    this.lines = new Lines(shape, json, most, onError);
    this.out = out;
  }

  @Override
  public void write(JavaRDD<InternalRow> rows, Attempt attempt) {
    List<String> all = rows.mapPartitions(lines.task(attempt)).collect();
    all.stream().limit(lines.most).forEach(out);
    if (all.size() > lines.most) {
      LOG.info(
          "Printed the first {} rows of this batch. Raise the Console sink's \"rows\" to see more.",
          lines.most);
    }
  }

  private static final class Lines implements Serializable {
    private static final long serialVersionUID = 1L;

    final RowShape shape;
    final SinkFormat json;
    final int most;
    final BadRecords.Policy onError;

    Lines(RowShape shape, SinkFormat json, int most, BadRecords.Policy onError) {
      this.shape = shape;
      this.json = json;
      this.most = most;
      this.onError = onError;
    }

    /** Reads to the end, since the steps before it count and report their bad records. */
    FlatMapFunction<Iterator<InternalRow>, String> task(Attempt attempt) {
      return rows -> {
        BadRecords bad = onError.open(attempt);
        RowEncoder encoder = json.encoder();
        List<String> printed = new ArrayList<>();
        while (rows.hasNext()) {
          InternalRow row = rows.next();
          try {
            if (printed.size() <= most) {
              printed.add(line(row, encoder));
            }
          } catch (BadRecordException e) {
            bad.reject(shape.hidden().origin(row), shape.hidden().offset(row), null, e.reason());
          }
        }
        bad.flush();
        return printed.iterator();
      };
    }

    private String line(InternalRow row, RowEncoder encoder) {
      Operation operation = shape.hidden().operation(row);
      BitSet absent =
          operation.removes()
              ? shape.valueColumns()
              : shape.absent(row, operation, shape.allColumns());
      String text = new String(encoder.encode(row, Operation.EVENT, absent, 0), UTF_8);
      return operation.removes() ? "{\"deleted\":" + text + "}" : text;
    }
  }
}
