package dev.sluice.state.aggregate;

import dev.sluice.state.Slots;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Makes the partial results of one task. Stored, a partial is its count of rows and then a field
 * for each slot, so that a query may drop or reorder its functions.
 */
final class Partials {
  private final int[] slots;
  private final int[] filters;
  private final List<Supplier<Accumulator>> makers = new ArrayList<>();

  Partials(List<AggregateCall> calls, Slots slots) {
    this.slots = slots.values();
    this.filters = calls.stream().mapToInt(call -> call.filter).toArray();
    calls.forEach(call -> makers.add(call.factory.open()));
  }

  Partial create() {
    return new Partial();
  }

  /** All of a query's functions over some of a group's rows. */
  final class Partial {
    private final Accumulator[] accumulators = new Accumulator[filters.length];
    private long rows;

    private Partial() {
      for (int i = 0; i < accumulators.length; i++) {
        accumulators[i] = makers.get(i).get();
      }
    }

    long rows() {
      return rows;
    }

    void add(InternalRow row, int weight) {
      rows += weight;
      for (int i = 0; i < accumulators.length; i++) {
        int filter = filters[i];
        if (filter == RowCodec.UNUSED || (!row.isNullAt(filter) && row.getBoolean(filter))) {
          accumulators[i].add(row, weight);
        }
      }
    }

    void merge(ByteReader in) {
      rows += in.readNumber();
      for (int place : slots) {
        if (place == RowCodec.UNUSED) {
          in.readNullableField();
        } else {
          accumulators[place].merge(in.readField());
        }
      }
    }

    void write(ByteWriter out) {
      out.writeNumber(rows);
      for (int place : slots) {
        int start = out.beginField();
        if (place != RowCodec.UNUSED) {
          accumulators[place].write(out);
        }
        out.endField(start);
      }
    }

    void writeAsField(ByteWriter out) {
      int start = out.beginField();
      write(out);
      out.endField(start);
    }

    void settle(IntFunction<Accumulator.Members> membersOfSlot) {
      for (int slot = 0; slot < slots.length; slot++) {
        if (slots[slot] != RowCodec.UNUSED) {
          accumulators[slots[slot]].settle(membersOfSlot.apply(slot));
        }
      }
    }

    /** Fills the last of a row's own columns, which end before {@code end}. */
    void results(@Nullable Object[] row, int end) {
      for (int i = 0; i < accumulators.length; i++) {
        row[end - accumulators.length + i] = accumulators[i].result();
      }
    }
  }
}
