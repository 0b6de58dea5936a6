package dev.sluice.joins;

import dev.sluice.core.HiddenColumns;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Outbox;
import dev.sluice.state.Reduction;
import dev.sluice.state.Slots;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;

/**
 * Joins two streams on equal keys and a bound on their times. A key's entry holds the rows of both
 * sides that may still find a match: each a side, a time and its columns.
 */
public final class StreamJoin implements KeyedLogic {
  private static final long serialVersionUID = 1L;

  final JoinSide[] sides;
  final List<Expression> condition;
  private final int keys;
  private final StructType columns;

  /**
   * A side's input is its keys, its time and its columns. The result is the left's columns and then
   * the right's, and {@code condition}, if there is one, is bound to that.
   */
  public StreamJoin(
      JoinSide left, JoinSide right, int keys, Optional<Expression> condition, StructType columns) {
    this.sides = new JoinSide[] {left, right};
    this.keys = keys;
    this.condition = condition.map(Collections::singletonList).orElse(Collections.emptyList());
    this.columns = columns;
  }

  @Override
  public StructType columns() {
    return columns;
  }

  @Override
  public long reach() {
    return Math.max(sides[0].lag(), sides[1].lag());
  }

  @Override
  public Sender sender(int side, Outbox outbox) {
    Slots slots = outbox.frame().slots();
    RowCodec keyCodec = new RowCodec(sides[side].input, slots.keys());
    RowCodec values = new RowCodec(sides[side].input, ordinals(side, slots, keys + 1));
    HiddenColumns hidden = HiddenColumns.after(sides[side].input.size());
    ByteWriter message = new ByteWriter();
    return row -> {
      long time = row.getLong(keys);
      if (time < outbox.watermark(row)) {
        outbox.late(row, time);
        return;
      }
      ByteWriter key = keyCodec.write(row, outbox.newKey());
      if (keyCodec.hasNull(row)) {
        if (!sides[side].keepsUnmatched) {
          return;
        }
        // It can match nothing, so it waits under a key that few others have.
        key.writeByte(side).writeNumber(hidden.offset(row));
      }
      values.write(row, message.clear().writeByte(side).writeNumber(time));
      outbox.send(Bytes.viewOf(key), message);
    };
  }

  @Override
  public Reducer reducer(Reduction reduction) {
    Slots slots = reduction.frame().slots();
    return new Matcher(
        this,
        reduction,
        new RowCodec[] {
          new RowCodec(columns, ordinals(0, slots, 0)),
          new RowCodec(columns, ordinals(1, slots, width(0)))
        });
  }

  int width(int side) {
    return sides[side].input.size() - keys - 1;
  }

  /** For each slot of this side, its column counted from {@code first}. */
  private int[] ordinals(int side, Slots slots, int first) {
    int from = side == 0 ? 0 : width(0);
    return Arrays.stream(slots.values())
        .map(place ->
            place >= from && place < from + width(side) ? first + place - from : RowCodec.UNUSED)
        .toArray();
  }
}
