package dev.sluice.conf;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a {@code CREATE TABLE} said, in a job file or to the metastore. */
public final class StoredTable {
  final Node.Member name;
  final Node.@Nullable Member columns;
  final List<Node.Member> properties;
  final @Nullable String location;

  /**
   * A table of the metastore.
   *
   * @param name the table's own name, without its database
   * @param location the directory in which its relative paths are looked for first
   */
  public StoredTable(
      String name,
      List<ColumnConf> columns,
      Map<String, String> properties,
      Optional<String> location) {
    Place place = Place.of("metastore table " + name, 0);
    String list =
        columns.stream()
            .map(column -> Names.quote(column.name()) + " " + column.type())
            .collect(Collectors.joining(", "));
    this.name = Node.member("name", place, name);
    this.columns = columns.isEmpty() ? null : Node.member("columns", place, list);
    this.properties =
        new TreeMap<>(properties)
            .entrySet().stream()
                .map(property -> Node.member(property.getKey(), place, property.getValue()))
                .collect(Collectors.toList());
    this.location = location.orElse(null);
  }

  StoredTable(
      Node.Member name,
      Node.@Nullable Member columns,
      List<Node.Member> properties,
      @Nullable String location) {
    this.name = name;
    this.columns = columns;
    this.properties = properties;
    this.location = location;
  }

  /** Whether it is the metastore's, where other programs add properties of their own. */
  boolean isShared() {
    return name.place.line() == 0;
  }

  boolean isSameAs(StoredTable other) {
    return texts().equals(other.texts()) && Objects.equals(location, other.location);
  }

  private List<String> texts() {
    return properties.stream()
        .map(pair -> pair.key + "=" + pair.value.text)
        .collect(Collectors.toList());
  }
}
