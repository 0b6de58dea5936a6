package dev.sluice.engine.plan;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Counter;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Message;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Origins;
import dev.sluice.state.PartitionTime;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The rows of one range, decoded as they are asked for. */
final class RangeRows implements Iterator<InternalRow> {
  private final Attempt attempt;
  private final BadRecords bad;
  private final MessageDecoder decoder;
  private final int decodedColumns;
  private final MessageColumn[] messageColumns;
  private final HiddenColumns hidden;
  private final DecodedRows rows;
  private final UTF8String topic;
  private final int origin;
  private final MessageRange.Reader reader;
  private final @Nullable PartitionTime time;
  private final Consumer<DecodedRows> stamper;
  private int next;
  private boolean ended;
  private long records;
  private long bytes;
  private long passedOver;

  private RangeRows(
      SourceScan scan,
      MessageRange range,
      Attempt attempt,
      BadRecords bad,
      PartitionTime.@Nullable Start times) {
    Source source = scan.source();
    int formatColumns = source.format().schema().size();
    int[] decoded =
        Arrays.stream(scan.columns()).filter(column -> column < formatColumns).toArray();
    this.attempt = attempt;
    this.bad = bad;
    this.decoder = source.format().decoder(decoded);
    this.decodedColumns = decoded.length;
    this.messageColumns =
        Arrays.stream(scan.columns())
            .skip(decoded.length)
            .mapToObj(column -> source.messageColumns().get(column - formatColumns))
            .toArray(MessageColumn[]::new);
    this.hidden = HiddenColumns.after(scan.columns().length);
    this.rows = new DecodedRows(scan.schema());
    this.topic = UTF8String.fromString(source.conf().topic());
    this.origin = Origins.of(source.index(), range.partition());
    this.time = times == null ? null : times.open(range.partition());
    this.stamper = source.stamping().open(scan, time, attempt.batch().time());
    this.reader = range.open();
  }

  static RangeRows open(
      SourceScan scan,
      MessageRange range,
      Attempt attempt,
      BadRecords bad,
      PartitionTime.@Nullable Start times) {
    RangeRows rows = new RangeRows(scan, range, attempt, bad, times);
    // A LIMIT or a failure ends the task before the range.
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> rows.end());
    return rows;
  }

  @Override
  public boolean hasNext() {
    while (next == rows.size() && !ended) {
      Message message = reader.next();
      if (message == null) {
        end();
      } else {
        decode(message);
      }
    }
    return next < rows.size();
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return rows.row(next++);
  }

  private void decode(Message message) {
    records++;
    bytes += length(message.key()) + length(message.value());
    next = 0;
    rows.clear();
    try {
      decoder.decode(message, rows);
      fill(message);
      stamper.accept(rows);
    } catch (BadRecordException e) {
      rows.clear();
      bad.reject(origin, message.offset(), message, e.reason());
      return;
    }
    if (rows.size() == 0) {
      passedOver++;
    }
  }

  private void fill(Message message) {
    for (int step = 0; step < rows.size(); step++) {
      for (int i = 0; i < messageColumns.length; i++) {
        messageColumns[i].fill(
            rows.row(step),
            decodedColumns + i,
            message,
            topic,
            Origins.partition(origin),
            attempt.batch().time());
      }
      hidden.fill(rows, step, origin, message);
    }
  }

  private void end() {
    if (!ended) {
      ended = true;
      reader.close();
      attempt.counters().add(Counter.RECORDS, records);
      attempt.counters().add(Counter.BYTES, bytes);
      attempt.counters().add(Counter.PASSED_OVER, passedOver);
      if (time != null) {
        time.report();
      }
      bad.flush();
    }
  }

  private static long length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
