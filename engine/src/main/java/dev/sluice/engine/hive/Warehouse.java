package dev.sluice.engine.hive;

import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Where Hive tables are read: the metastore's own, or the files that {@code try} is given. */
public interface Warehouse {
  /**
   * The table {@code db.t} as it is now, or empty if there is none.
   *
   * @throws dev.sluice.conf.OutageException if the metastore is out of reach
   */
  Optional<Dataset<Row>> table(String name);

  /** Whether a writer is at work on the table, which may then lack rows. */
  boolean isBeingWritten(String name);

  /** Completes "Cannot find the Hive table db.t: ". */
  String whyMissing(String name);

  /** A name from SQL or the command line, as {@code db.t} in lower case. */
  static String qualified(String name) {
    String plain =
        name.toLowerCase(Locale.ROOT)
            .replace("`", "")
            .replaceFirst("^spark_catalog\\.(?=.*\\.)", "");
    return plain.contains(".") ? plain : "default." + plain;
  }
}
