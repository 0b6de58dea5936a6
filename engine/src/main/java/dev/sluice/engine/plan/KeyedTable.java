package dev.sluice.engine.plan;

import dev.sluice.state.EventTime;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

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

  /** The key's columns with their types, in an order that no edit of the job changes. */
  List<StructField> keyFields();

  /** If its rows are windows: the time by which they close. */
  default Optional<EventTime> closing() {
    return Optional.empty();
  }

  static List<StructField> byName(StructType columns, BitSet places) {
    return places.stream()
        .mapToObj(columns::apply)
        .sorted(Comparator.comparing(StructField::name, String.CASE_INSENSITIVE_ORDER))
        .collect(Collectors.toList());
  }
}
