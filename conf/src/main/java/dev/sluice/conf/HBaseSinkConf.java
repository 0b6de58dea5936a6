package dev.sluice.conf;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An {@code HBaseWrite} sink. */
public final class HBaseSinkConf extends SinkConf {
  private static final long serialVersionUID = 1L;

  /** What a null does to its cell. */
  public enum Nulls {
    CLEAR,
    KEEP
  }

  /** What a delete removes. */
  public enum DeleteScope {
    COLUMNS,
    ROW
  }

  static final Section SECTION = Section.ofType("HBaseWrite");
  static final Setting<String> DEST =
      SECTION
          .add("dest", Types.TEXT, "The table to write: a declared one, else its name in HBase.")
          .required();
  private static final Setting<String> ROWKEY =
      SECTION
          .add("rowkey", Types.COLUMN, "The column that holds the row key.")
          .orElse(TableConf.ROW_KEY);
  private static final Setting<String> FAMILY =
      SECTION
          .add(
              "family",
              Types.TEXT,
              "The family of the columns that are not named `family:qualifier`.")
          .derived("the declared table's, else `f`");
  private static final Setting<List<String>> COLUMNS =
      SECTION
          .add("columns", Types.COLUMN_NAMES, "The columns to write.")
          .derived("all but the row key and the operation");
  static final Setting<String> OP_COLUMN =
      SECTION
          .add(
              "opColumn",
              Types.COLUMN,
              "The column whose `I` and `U` upsert and whose `D` deletes. `null` makes every row an upsert.")
          .derived("`op_type`, if the query has it");
  private static final Setting<Encodings> ENCODING =
      SECTION
          .add(
              "encoding",
              Encodings.TYPE,
              "The layout of cells. An object sets it by column, with `*` for the rest.")
          .derived("the declared table's, else `binary`");
  private static final Setting<Nulls> NULLS =
      SECTION
          .add(
              "nulls",
              Types.word(Nulls.class),
              "Whether a null removes its cell or leaves it as it is.")
          .orElse("clear");
  private static final Setting<DeleteScope> DELETE =
      SECTION
          .add(
              "delete",
              Types.word(DeleteScope.class),
              "Whether a delete removes this sink's columns or the whole row.")
          .orElse("columns");
  private static final Setting<String> TIMESTAMP =
      SECTION
          .add("timestamp", Types.COLUMN, "The column that holds the cells' version.")
          .derived("the batch's time");
  private static final Setting<Duration> TTL =
      SECTION
          .add("ttl", Types.POSITIVE_DURATION, "How long the cells live.")
          .derived("the family's");

  static {
    SECTION.add(JOIN);
    SECTION.add(OnError.OVERRIDE);
  }

  private final String table;
  private final @Nullable TableConf declared;

  HBaseSinkConf(Values values, OnError jobOnError, Optional<TableConf> declared) {
    super(values, values.get(DEST), jobOnError);
    this.table = declared.map(TableConf::table).orElse(values.get(DEST));
    this.declared = declared.orElse(null);
  }

  /** The same cells, written to another table. */
  HBaseSinkConf(HBaseSinkConf original, String dest, String table) {
    super(original.values, dest, original.onError());
    this.table = table;
    this.declared = original.declared;
  }

  /** The name in HBase. */
  public String table() {
    return table;
  }

  public String rowkey() {
    return values.get(ROWKEY);
  }

  public String family() {
    return values
        .find(FAMILY)
        .orElse(declared == null ? TableConf.DEFAULT_FAMILY : declared.family());
  }

  /** Empty means all but the row key and the operation. */
  public List<String> columns() {
    return values.find(COLUMNS).orElse(Collections.emptyList());
  }

  /** Only as set: the planner supplies the default. */
  public Optional<String> opColumn() {
    return values.find(OP_COLUMN);
  }

  /** Whether the sink says {@code "opColumn": null}. */
  public boolean ignoresOperation() {
    return values.isNull(OP_COLUMN);
  }

  public Encoding encoding(String column) {
    return encoding(column, column);
  }

  /** A declared table calls its key {@code rowkey}, whatever the query calls it. */
  public Encoding keyEncoding() {
    return encoding(rowkey(), TableConf.ROW_KEY);
  }

  private Encoding encoding(String column, String declaredAs) {
    return values
        .find(ENCODING)
        .flatMap(encodings -> encodings.of(column, family()))
        .orElse(declared == null ? Encoding.BINARY : declared.encoding(declaredAs));
  }

  /** The columns that the sink's own {@code encoding} names, for the planner to check. */
  public Set<String> encodedColumns() {
    return values.find(ENCODING).map(Encodings::columns).orElse(Collections.emptySet());
  }

  public Nulls nulls() {
    return values.get(NULLS);
  }

  public DeleteScope delete() {
    return values.get(DELETE);
  }

  /** A column. */
  public Optional<String> timestamp() {
    return values.find(TIMESTAMP);
  }

  public Optional<Duration> ttl() {
    return values.find(TTL);
  }
}
