package dev.sluice.state.aggregate;

/** When an aggregation gives a row. */
public enum Emit {
  /** Once, as an event, when its window closes. */
  WHEN_CLOSED,
  /** As a change to a table, in each batch that changes it. */
  ON_CHANGE,
  /** Once, as an event, when its key first comes. */
  WHEN_NEW
}
