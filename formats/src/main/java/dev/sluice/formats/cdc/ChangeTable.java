package dev.sluice.formats.cdc;

import dev.sluice.conf.Cdc;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.conf.SourceConf.Updates;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The database table that a {@code cdc} source follows, whatever the envelope and format. */
public final class ChangeTable implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String BEFORE = "before.";

  private final Cdc cdc;
  private final StructType columns;
  private final int[] key;
  private final @Nullable String name;
  private final boolean events;
  private final boolean fullUpdates;

  private ChangeTable(SourceConf source, StructType columns) {
    this.cdc = source.cdc().orElseThrow(IllegalArgumentException::new);
    this.columns = columns;
    this.key = source.key().stream().mapToInt(column -> keyIndex(columns, column)).toArray();
    this.name = source.cdcTable().orElse(null);
    this.events = !source.isTable();
    this.fullUpdates = source.updates().orElse(Updates.PARTIAL) == Updates.FULL;
  }

  /** {@code columns} are the table's own, without the envelope's. */
  public static ChangeTable of(SourceConf source, StructType columns) {
    ChangeTable table = new ChangeTable(source, columns);
    if (table.events && Arrays.stream(columns.fieldNames()).anyMatch(ChangeTable::isAdded)) {
      throw new SettingException(
          "columns",
          "With \"changes\": \"events\", op_type and before.* are added to the table's columns."
              + " Declare only the table's own.");
    }
    return table;
  }

  private static boolean isAdded(String column) {
    return column.equalsIgnoreCase(SourceConf.OPERATION)
        || column.regionMatches(true, 0, BEFORE, 0, BEFORE.length());
  }

  private static int keyIndex(StructType columns, String column) {
    return Columns.find(columns, column)
        .orElseThrow(() ->
            new SettingException(
                "key",
                "The key column '"
                    + column
                    + "' is not among the source's columns: "
                    + String.join(", ", columns.fieldNames())
                    + "."));
  }

  public Cdc cdc() {
    return cdc;
  }

  public StructType columns() {
    return columns;
  }

  /** The source's schema: the columns, and for events {@code op_type} and {@code before.*}. */
  public StructType schema() {
    if (!events) {
      return columns;
    }
    StructType schema = columns.add(SourceConf.OPERATION, DataTypes.StringType);
    for (StructField column : columns.fields()) {
      schema = schema.add(BEFORE + column.name(), column.dataType());
    }
    return schema;
  }

  /** The places of the key's columns. */
  public int[] key() {
    return key.clone();
  }

  /** Whether {@code cdcTable} is set, so that {@link #isNamed} must be asked. */
  public boolean sharesTopic() {
    return name != null;
  }

  /**
   * Whether a message is about this table. {@code cdcTable} may leave out the database or schema.
   *
   * @param database empty if the message names none, as is {@code schema}
   * @param table may be qualified already
   */
  public boolean isNamed(String database, String schema, String table) {
    if (name == null) {
      return true;
    }
    if (table.isEmpty()) {
      throw new BadRecordException(
          "The change names no table, so it cannot be compared with \"cdcTable\": " + name);
    }
    return endsWithName(database + '.' + table, name)
        || (!schema.isEmpty() && endsWithName(database + '.' + schema + '.' + table, name));
  }

  private static boolean endsWithName(String qualified, String name) {
    int start = qualified.length() - name.length();
    return qualified.regionMatches(true, start, name, 0, name.length())
        && (start == 0 || qualified.charAt(start - 1) == '.');
  }

  boolean readsEvents() {
    return events;
  }

  boolean hasFullUpdates() {
    return fullUpdates;
  }
}
