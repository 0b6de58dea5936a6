package dev.sluice.conf;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An HBase table that SQL joins to, or that a sink writes. */
public final class TableConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  public static final String DEFAULT_FAMILY = "f";
  public static final String ROW_KEY = "rowkey";

  static final Section SECTION =
      Section.ofType("Table", "hbase").byDefault().checkedBy(TableConf::check);
  static final Setting<String> NAME =
      SECTION.add("name", Types.TEXT, "The table's name in SQL and in sinks.").required();
  private static final Setting<String> TABLE =
      SECTION.add("table", Types.TEXT, "Its name in HBase, with any namespace.").derived("`name`");
  private static final Setting<String> FAMILY =
      SECTION
          .add(
              "family",
              Types.TEXT,
              "The family of the columns that are not named `family:qualifier`.")
          .orElse(DEFAULT_FAMILY);
  private static final Setting<List<ColumnConf>> COLUMNS =
      SECTION.add(
          "columns",
          Types.COLUMN_LIST,
          "The columns and their Spark SQL types. The one named `rowkey` is the key.");
  private static final Setting<Encodings> ENCODING =
      SECTION
          .add(
              "encoding",
              Encodings.TYPE,
              "The layout of cells. An object sets it by column, with `*` for the rest.")
          .orElse("binary");
  private static final Setting<Values> CACHE =
      SECTION.add(
          "cache",
          Types.section(CacheConf.SECTION),
          "Keeps looked-up rows between batches. Without it, a batch sees all that was written before it began.");

  TableConf(Values values) {
    super(values);
  }

  private static void check(Checks checks) {
    TableConf table = new TableConf(checks.values);
    Set<String> encoded = checks.values.get(ENCODING).columns();
    for (String name : encoded) {
      if (!table.columns().isEmpty()
          && !name.equalsIgnoreCase(ROW_KEY)
          && table.columns().stream()
              .noneMatch(c -> Encodings.sameColumn(c.name(), name, table.family()))) {
        checks.reject(ENCODING, "Invalid \"encoding\": the table has no column '" + name + "'.");
      }
    }
  }

  public String name() {
    return values.get(NAME);
  }

  /** The name in HBase. */
  public String table() {
    return values.find(TABLE).orElse(name());
  }

  public String family() {
    return values.get(FAMILY);
  }

  /** Empty if the table is declared without types. */
  public List<ColumnConf> columns() {
    return values.find(COLUMNS).orElse(Collections.emptyList());
  }

  public Encoding encoding(String column) {
    return values.get(ENCODING).of(column, family()).orElse(Encoding.BINARY);
  }

  public Optional<CacheConf> cache() {
    return values.find(CACHE).map(CacheConf::new);
  }
}
