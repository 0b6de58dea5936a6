package dev.sluice.engine.hive;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.sluice.conf.Names;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Columns;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Finds a source's columns in the Hive table that stands in for its topic. */
final class TableColumns {
  private static final String AFTER = "after.";

  private final String table;
  private final StructType schema;

  TableColumns(String table, StructType schema) {
    this.table = table;
    this.schema = schema;
  }

  static Column quoted(String name) {
    return col(Names.quote(name));
  }

  /** Hive allows no dot in a name, so {@code a.b} may also be {@code a_b} or a struct's field. */
  Optional<Column> find(String name) {
    for (String spelling : Arrays.asList(name, name.replace('.', '_'))) {
      Optional<Integer> ordinal = Columns.find(schema, spelling);
      if (ordinal.isPresent()) {
        return Optional.of(quoted(schema.apply(ordinal.get()).name()));
      }
    }
    return field(name.split("\\.", -1));
  }

  private Optional<Column> field(String[] path) {
    DataType type = schema;
    for (String step : path) {
      Optional<Integer> ordinal =
          type instanceof StructType ? Columns.find((StructType) type, step) : Optional.empty();
      if (!ordinal.isPresent()) {
        return Optional.empty();
      }
      type = ((StructType) type).apply(ordinal.get()).dataType();
    }
    return Optional.of(col("`" + String.join("`.`", path) + "`"));
  }

  /** A plain copy of a database's table also serves for a stream of its changes, as inserts. */
  Column require(String name, String need) {
    Optional<Column> found = find(name);
    String lower = name.toLowerCase(Locale.ROOT);
    if (found.isPresent()) {
      return found.get();
    }
    if (lower.equals(SourceConf.OPERATION)) {
      return lit("I");
    }
    if (lower.startsWith("before.")) {
      return lit(null).cast("string");
    }
    return (lower.startsWith(AFTER) ? find(name.substring(AFTER.length())) : found)
        .orElseThrow(() ->
            new SluiceException(
                String.format(
                    "The Hive table %s has no column '%s', which %s. It has: %s. Backfill from a view that renames or adds it.",
                    table, name, need, String.join(", ", schema.fieldNames()))));
  }
}
