package dev.sluice.conf;

import dev.sluice.conf.TableProperties.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds a table by name: among the job's own, and then in the metastore. */
final class TableDirectory {
  private final Reading reading;
  private final Metastore metastore;
  private final List<DeclaredTable> tables = new ArrayList<>();
  private final Map<String, Optional<DeclaredTable>> byName =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> ownNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  TableDirectory(Reading reading, Metastore metastore) {
    this.reading = reading;
    this.metastore = metastore;
  }

  /** The job's own, and those of the metastore that were asked for. */
  List<DeclaredTable> tables() {
    return tables;
  }

  Optional<String> nearest(String name) {
    return Words.nearest(name, ownNames);
  }

  /** Notes a name that hides any table of the metastore. */
  void reserve(String name) {
    byName.putIfAbsent(name, Optional.empty());
  }

  void declare(StoredTable ddl) {
    DeclaredTable table = new DeclaredTable(ddl, reading);
    String name = reading.peek(ddl.name.value);
    Optional<DeclaredTable> first = byName.getOrDefault(name, Optional.empty());
    if (first.isPresent()) {
      reading.report(ddl.name.place, Messages.nameUsed(name, first.get().ddl.name.place));
      return;
    }
    ownNames.add(name);
    add(name, table);
    if (!table.is(Storage.HIVE)) {
      unqualify(name, table);
    }
  }

  /** Empty for a Hive table, for a name that the job declares in JSON, and for an unknown one. */
  Optional<DeclaredTable> find(String name, Place use) {
    if (!name.isEmpty() && !byName.containsKey(name)) {
      Optional<StoredTable> stored = metastore.table(name).filter(TableProperties::isElsewhere);
      if (stored.isPresent()) {
        adopt(name, stored.get(), use);
      }
      reserve(name);
    }
    return byName.getOrDefault(name, Optional.empty());
  }

  /** In a job the table goes by its own name, without its database's. */
  private void adopt(String name, StoredTable stored, Place use) {
    String bare = stored.name.value.text;
    Optional<DeclaredTable> known = byName.getOrDefault(bare, Optional.empty());
    if (!byName.containsKey(bare)) {
      add(bare, new DeclaredTable(stored, reading));
    } else if (!known.filter(table -> table.ddl.isSameAs(stored)).isPresent()) {
      reading.report(
          use,
          "The table '"
              + name
              + "' would be known as '"
              + bare
              + "', which this job uses for another. Rename that one, or declare this one in the job under a name of its own.");
    }
    byName.put(name, byName.getOrDefault(bare, Optional.empty()));
    if (!name.equalsIgnoreCase(bare)) {
      reading.renamedTables.put(name, bare);
    }
  }

  private void add(String name, DeclaredTable table) {
    tables.add(table);
    byName.put(name, Optional.of(table));
    if (!table.properties.storage().isPresent()) {
      reading.brokenNames.add(name);
    }
  }

  /** Spark takes a dotted name for a database's table, unless it is in backticks. */
  private void unqualify(String name, DeclaredTable table) {
    if (name.contains(".") && table.properties.storage().isPresent()) {
      reading.renamedTables.put(name, name);
    }
  }
}
