package dev.sluice.conf;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table as the metastore describes it. Its properties say whether it is a topic or in HBase. */
public final class StoredTable {
  final String name;
  final List<ColumnConf> columns;
  final Map<String, String> properties;
  final Optional<String> location;

  /**
   * @param name the table's own name, without its database
   * @param location the directory in which its relative paths are looked for
   */
  public StoredTable(
      String name,
      List<ColumnConf> columns,
      Map<String, String> properties,
      Optional<String> location) {
    this.name = name;
    this.columns = columns;
    this.properties = properties;
    this.location = location;
  }
}
