package dev.sluice.core;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a query can still say about a row of one source when some of its columns were not sent. Sent
 * to executors. Every set here is over the source's columns.
 */
public final class AbsenceRule implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<String> sourceColumns;
  private final List<BitSet> inputs;
  private final BitSet conditions;
  private final String remedy;

  /**
   * {@code inputs} holds, for each output column, what it is computed from, less the key; {@code
   * conditions} what decides whether the query returns the row. A bit past the source's columns
   * stands for an input that is always there.
   */
  public AbsenceRule(
      List<String> sourceColumns, List<BitSet> inputs, BitSet conditions, String remedy) {
    this.sourceColumns = new ArrayList<>(sourceColumns);
    this.inputs = new ArrayList<>(inputs);
    this.conditions = conditions;
    this.remedy = remedy;
  }

  /** Whether a change can bring a row into the query's result, or take it out. */
  public boolean filters() {
    return !conditions.isEmpty();
  }

  /**
   * Those of the {@code wanted} output columns that keep their values.
   *
   * @throws BadRecordException if the row cannot be computed from the columns that were sent
   */
  public BitSet absentOutputs(Operation operation, BitSet unsent, BitSet wanted) {
    BitSet absent = new BitSet();
    if (operation != Operation.DELETE && conditions.intersects(unsent)) {
      throw refusal("Cannot tell whether the query returns this row", conditions, unsent);
    }
    if (operation.removes()) {
      return absent;
    }
    for (int column = wanted.nextSetBit(0); column >= 0; column = wanted.nextSetBit(column + 1)) {
      BitSet needs = inputs.get(column);
      if (needs.intersects(unsent)) {
        if (operation == Operation.INSERT) {
          throw refusal("Cannot write this row under a new key", needs, unsent);
        }
        if (!needs.stream().allMatch(unsent::get)) {
          throw refusal("Cannot compute column " + (column + 1) + " of the query", needs, unsent);
        }
        absent.set(column);
      }
    }
    return absent;
  }

  /** The reason to give for a row that is needed whole. */
  public String incomplete(String problem, BitSet unsent) {
    return problem + ": the change did not send " + names(unsent) + ". " + remedy;
  }

  private BadRecordException refusal(String problem, BitSet needs, BitSet unsent) {
    BitSet missing = (BitSet) needs.clone();
    missing.and(unsent);
    return new BadRecordException(incomplete(problem, missing));
  }

  private String names(BitSet columns) {
    return columns.stream()
        .mapToObj(sourceColumns::get)
        .collect(Collectors.joining("', '", "'", "'"));
  }
}
