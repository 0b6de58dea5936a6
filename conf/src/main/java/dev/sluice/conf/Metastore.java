package dev.sluice.conf;

import java.util.Optional;

/** The catalog in which a job looks for the tables that it names and does not declare. */
@FunctionalInterface
public interface Metastore {
  /** For a job that is read with no servers. */
  Metastore NONE = name -> Optional.empty();

  /**
   * The table called {@code t} or {@code db.t}, in any letter case. The name is only a guess from
   * the job's SQL, so a missing database or a name that Hive forbids is no error.
   *
   * @throws SluiceException if the catalog cannot be asked
   */
  Optional<StoredTable> table(String name);
}
