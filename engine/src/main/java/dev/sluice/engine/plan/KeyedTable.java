package dev.sluice.engine.plan;

import java.util.BitSet;
import java.util.List;

/**
 * Rows that are updated and deleted by their key: a {@code cdc} table, or a result that changes.
 */
interface KeyedTable {
  /** For messages, as in "the cdc table 'orders'". */
  String describe();

  /** What to tell a user whose SQL cannot follow the changes. */
  String remedy();

  /** How many columns it has. */
  int width();

  /** The places of the key's columns. */
  BitSet key();

  List<String> keyNames();

  /** False if rows are only ever inserted and updated. */
  boolean deletes();
}
