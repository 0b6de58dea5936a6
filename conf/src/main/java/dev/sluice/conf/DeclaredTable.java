package dev.sluice.conf;

import dev.sluice.conf.TableProperties.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A table of the DDL, as the source, table or sink that JSON would declare in its place. */
final class DeclaredTable {
  private static final String DEST = "dest";
  private static final String COLUMNS = "columns";

  final StoredTable ddl;
  final TableProperties properties;
  boolean read;
  boolean written;

  private final Reading reading;

  DeclaredTable(StoredTable ddl, Reading reading) {
    this.ddl = ddl;
    this.properties = new TableProperties(ddl, reading);
    this.reading = reading;
  }

  boolean is(Storage storage) {
    return properties.storage().equals(Optional.of(storage));
  }

  /** A topic of the job file is a source unless it is only written, so that it is checked. */
  boolean isSource() {
    return is(Storage.KAFKA) && (read || !(written || ddl.isShared()));
  }

  Node source() {
    List<Node.Member> pairs = pairsFor(SourceConf.SECTION, KafkaSinkConf.SECTION);
    if ((written || ddl.isShared()) && text("cdc").isEmpty()) {
      pairs.removeIf(keyed("key"));
    }
    pairs.add(0, ddl.name.named(SourceConf.TABLE.key));
    addUnlessSet(pairs, ddl.name.named(SourceConf.TOPIC.key));
    if (ddl.columns != null && takesColumns(ddl.columns)) {
      addColumns(pairs, ddl.columns);
    }
    return object(SourceConf.SECTION, pairs);
  }

  /** An item of {@code tables}. */
  Node table() {
    boolean hive = is(Storage.HIVE);
    Section section = hive ? HiveTableConf.SECTION : TableConf.SECTION;
    List<Node.Member> pairs = pairsFor(section, hive ? section : HBaseSinkConf.SECTION);
    pairs.add(0, ddl.name);
    pairs.add(Node.member("type", ddl.name.place, section.typeName()));
    if (ddl.columns != null) {
      addColumns(pairs, withRowKey(ddl.columns));
    }
    return object(section, pairs);
  }

  /** Empty for a table that cannot be written. */
  Optional<Section> sinkKind() {
    return is(Storage.KAFKA)
        ? Optional.of(KafkaSinkConf.SECTION)
        : Optional.of(HBaseSinkConf.SECTION).filter(unused -> is(Storage.HBASE));
  }

  /** A sink's own keys, and those of the table that it does not set. */
  List<Node.Member> sink(Section kind, List<Node.Member> own) {
    List<Node.Member> inherited = new ArrayList<>();
    for (Node.Member pair : properties.pairs) {
      if (is(Storage.KAFKA)
          ? isForProducer(pair)
          : FlatKeys.belongs(pair, kind) && !FlatKeys.belongs(pair, TableConf.SECTION)) {
        inherited.add(
            is(Storage.KAFKA) && pair.key.equalsIgnoreCase(SourceConf.TOPIC.key)
                ? pair.named(DEST)
                : pair);
      }
    }
    addUnlessSet(inherited, ddl.name.named(DEST));
    List<Node.Member> sink = own.stream().filter(keyed(DEST).negate()).collect(Collectors.toList());
    if (is(Storage.KAFKA) && text("format").matches("(?i)delimited|csv|data?")) {
      fieldOrder()
          .ifPresent(order -> {
            sink.removeIf(keyed(COLUMNS).or(keyed(InsertColumns.KEY)));
            sink.add(order);
          });
    }
    return overridden(FlatKeys.nest(kind, inherited), sink);
  }

  /** Objects are merged key by key, so that one property does not discard the table's brokers. */
  private static List<Node.Member> overridden(List<Node.Member> base, List<Node.Member> own) {
    List<Node.Member> all = new ArrayList<>();
    for (Node.Member member : own) {
      all.add(
          base.stream()
              .filter(keyed(member.key))
              .map(other -> other.value)
              .filter(other -> other.kind == Node.Kind.OBJECT && other.kind == member.value.kind)
              .findFirst()
              .map(other -> overridden(other.members, member.value.members))
              .map(both ->
                  new Node.Member(member.key, member.place, Node.object(member.place, both)))
              .orElse(member));
    }
    base.stream().filter(member -> own.stream().noneMatch(keyed(member.key))).forEach(all::add);
    return all;
  }

  /** The names that a reader of this table expects, since delimited fields carry none. */
  private Optional<Node.Member> fieldOrder() {
    Node source = source();
    return reading
        .quietly(() ->
            source.find("schema").isPresent()
                ? ColumnLists.parse(Types.FILE_TEXT.read(source.find("schema").get(), reading))
                : source
                    .find(COLUMNS)
                    .map(list -> Types.COLUMN_LIST.read(list, reading))
                    .orElse(new ArrayList<>()))
        .filter(columns -> !columns.isEmpty())
        .map(columns -> InsertColumns.of(ddl.name.place, columns.stream().map(ColumnConf::name)));
  }

  /** A key that no role knows is left to the source to refuse, if there is one. */
  private boolean isForProducer(Node.Member pair) {
    if (pair.key.equalsIgnoreCase(COLUMNS)) {
      return false;
    }
    if (pair.key.equalsIgnoreCase("schema") && (read || ddl.isShared())) {
      return text("format").equalsIgnoreCase("avro");
    }
    return pair.key.equalsIgnoreCase(SourceConf.TOPIC.key)
        || FlatKeys.belongs(pair, KafkaSinkConf.SECTION)
        || !(isSource() || FlatKeys.belongs(pair, SourceConf.SECTION));
  }

  /** All but those that only the table's other role knows. */
  private List<Node.Member> pairsFor(Section role, Section other) {
    return properties.pairs.stream()
        .filter(pair ->
            FlatKeys.belongs(pair, role)
                || !FlatKeys.belongs(pair, other)
                || pair.key.equalsIgnoreCase(DEST))
        .collect(Collectors.toList());
  }

  /** Hive wants columns for every table, even where the format or a schema file settles them. */
  private boolean takesColumns(Node.Member columns) {
    String format = text("format");
    return format.matches("(?i)text|bytes")
        ? !columns.value.text.matches("(?i)\\s*`?value`?\\s+(string|binary)\\s*")
        : format.equalsIgnoreCase("avro") || text("schema").isEmpty();
  }

  /** The metastore cannot hold every name, so there a property may replace its columns. */
  private void addColumns(List<Node.Member> pairs, Node.Member columns) {
    if (ddl.isShared()) {
      addUnlessSet(pairs, columns);
    } else {
      pairs.add(0, columns);
    }
  }

  /** The column that the {@code rowkey} property names is the table's key, not a cell. */
  private Node.Member withRowKey(Node.Member columns) {
    String key = Names.unquote(text(TableConf.ROW_KEY));
    List<ColumnConf> parsed =
        reading
            .quietly(() -> Types.COLUMN_LIST.read(columns.value, reading))
            .orElse(new ArrayList<>());
    if (parsed.stream().noneMatch(column -> column.name().equalsIgnoreCase(key))
        || parsed.stream().anyMatch(column -> column.name().equalsIgnoreCase(TableConf.ROW_KEY))) {
      return columns;
    }
    String renamed =
        parsed.stream()
            .map(column ->
                Names.quote(column.name().equalsIgnoreCase(key) ? TableConf.ROW_KEY : column.name())
                    + " "
                    + column.type())
            .collect(Collectors.joining(", "));
    return Node.member(COLUMNS, columns.place, renamed);
  }

  private String text(String key) {
    return properties.pairs.stream()
        .filter(keyed(key))
        .findFirst()
        .map(pair -> reading.peek(pair.value))
        .orElse("");
  }

  private Node object(Section section, List<Node.Member> pairs) {
    return Node.object(ddl.name.place, FlatKeys.nest(section, pairs));
  }

  private static void addUnlessSet(List<Node.Member> pairs, Node.Member pair) {
    if (pairs.stream().noneMatch(keyed(pair.key))) {
      pairs.add(pair);
    }
  }

  private static Predicate<Node.Member> keyed(String key) {
    return pair -> pair.key.equalsIgnoreCase(key);
  }
}
