package dev.sluice.core;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What the planner knows of the rows that reach a sink. Sent to executors. */
public final class RowShape implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final BitSet NONE_ABSENT = new BitSet();

  private final StructType columns;
  private final HiddenColumns hidden;
  private final Map<Integer, AbsenceRule> rules;
  private final @Nullable BitSet keyColumns;

  /**
   * {@code rules} has an entry for each {@code cdc} source, by its place in the job. {@code
   * keyColumns} is null for events.
   */
  public RowShape(
      StructType columns, Map<Integer, AbsenceRule> rules, @Nullable BitSet keyColumns) {
    this.columns = columns;
    this.hidden = HiddenColumns.after(columns.size());
    this.rules = new HashMap<>(rules);
    this.keyColumns = keyColumns;
  }

  /** The query's own columns. The hidden ones follow them. */
  public StructType columns() {
    return columns;
  }

  public HiddenColumns hidden() {
    return hidden;
  }

  /** Whether the rows are changes to a {@code cdc} table, rather than events. */
  public boolean isTable() {
    return keyColumns != null;
  }

  /** Whether a change can bring a row of a {@code cdc} table into the result, or take it out. */
  public boolean isFilteredTable() {
    return rules.values().stream().anyMatch(AbsenceRule::filters);
  }

  public BitSet allColumns() {
    BitSet all = new BitSet();
    all.set(0, columns.size());
    return all;
  }

  /** The columns other than {@link #keyColumns}. */
  public BitSet valueColumns() {
    BitSet others = allColumns();
    others.andNot(keyColumns());
    return others;
  }

  /** Over a {@code cdc} table, the columns made from its key alone: all that a delete has. */
  public BitSet keyColumns() {
    return keyColumns == null ? new BitSet() : keyColumns;
  }

  /**
   * Those of the {@code wanted} columns that the row leaves as they are. Not to be modified.
   *
   * @throws BadRecordException if the row cannot be computed from the columns that were sent
   */
  public BitSet absent(InternalRow row, Operation operation, BitSet wanted) {
    BitSet unsent = hidden.absent(row);
    return unsent == null ? NONE_ABSENT : rule(row).absentOutputs(operation, unsent, wanted);
  }

  /** For a partial update that may bring its row into the result: why it needs the row there. */
  public Optional<String> needsExistingRow(InternalRow row) {
    BitSet unsent = hidden.absent(row);
    return unsent != null && rule(row).filters()
        ? Optional.of(
            rule(row)
                .incomplete("Cannot write a row that may be new to the query's result", unsent))
        : Optional.empty();
  }

  /** The reason to give for a partial update that is needed whole. */
  public String incomplete(InternalRow row, String problem) {
    return rule(row).incomplete(problem, requireNonNull(hidden.absent(row)));
  }

  /** Throws {@link BadRecordException} for an event that lacks one of the columns. */
  public void requireWholeEvent(InternalRow row) {
    if (!isTable()
        && hidden.absent(row) != null
        && !absent(row, hidden.operation(row), allColumns()).isEmpty()) {
      throw new BadRecordException(incomplete(row, "Cannot use this row"));
    }
  }

  private AbsenceRule rule(InternalRow row) {
    return requireNonNull(rules.get(Origins.source(hidden.origin(row))));
  }
}
