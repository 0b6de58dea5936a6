package dev.sluice.core;

/** What a row does to its destination. */
public enum Operation {
  /** A row of an event stream. Only a column of the query can make it a delete. */
  EVENT,
  /** A whole row of a {@code cdc} table: an insert, a snapshot row, or a row under a new key. */
  INSERT,
  /** A change to a row that exists already, so its absent columns keep their values. */
  UPDATE,
  /** The row is gone. Only its key columns are meaningful. */
  DELETE,
  /** The row exists in the {@code cdc} table, but the query does not return it. */
  EXCLUDED;

  private static final Operation[] BY_CODE = values();

  /** This operation in a hidden column. Never stored. */
  @SuppressWarnings("EnumOrdinal")
  public int code() {
    return ordinal();
  }

  public static Operation of(int code) {
    return BY_CODE[code];
  }

  public boolean removes() {
    return this == DELETE || this == EXCLUDED;
  }
}
