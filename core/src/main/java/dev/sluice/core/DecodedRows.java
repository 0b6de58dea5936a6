package dev.sluice.core;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.StructType;

/** The rows of one message. The rows are reused for the next message. */
public final class DecodedRows {
  private final StructType layout;
  private final List<Slot> slots = new ArrayList<>();
  private int size;

  /** {@code layout} starts with the decoder's columns; any after them are the caller's to fill. */
  public DecodedRows(StructType layout) {
    this.layout = layout;
  }

  /** Appends a row that holds stale values: the decoder sets or nulls each of its columns. */
  public InternalRow add(Operation operation) {
    if (size == slots.size()) {
      slots.add(new Slot(layout));
    }
    Slot slot = slots.get(size++);
    slot.operation = operation;
    slot.absent.clear();
    return slot.row;
  }

  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public InternalRow row(int index) {
    return slots.get(index).row;
  }

  public Operation operation(int index) {
    return slots.get(index).operation;
  }

  /**
   * The columns that were not sent, by their place in the format's whole schema. The decoder sets
   * these bits, and leaves such columns null in the row.
   */
  public BitSet absent(int index) {
    return slots.get(index).absent;
  }

  private static final class Slot {
    final InternalRow row;
    final BitSet absent = new BitSet();
    Operation operation = Operation.EVENT;

    Slot(StructType layout) {
      row = new SpecificInternalRow(layout);
    }
  }
}
