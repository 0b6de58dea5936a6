package dev.sluice.engine.plan;

import dev.sluice.conf.Encodings;
import dev.sluice.conf.TableConf;
import dev.sluice.core.Columns;
import dev.sluice.formats.cells.CellColumn;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A declared HBase table with its columns. A row key that is not declared is a string. */
public final class HBaseTable {
  private final TableConf conf;
  private final StructType schema;
  private final int keyOrdinal;
  private final List<CellColumn> columns = new ArrayList<>();

  public HBaseTable(TableConf conf, ZoneId zone) {
    StructType declared = Columns.schema(conf.columns());
    this.conf = conf;
    this.schema =
        Columns.find(declared, TableConf.ROW_KEY).isPresent()
            ? declared
            : declared.add(TableConf.ROW_KEY, DataTypes.StringType);
    this.keyOrdinal = Columns.require(schema, TableConf.ROW_KEY, "columns");
    for (StructField field : schema.fields()) {
      columns.add(
          new CellColumn(
              field.name(), conf.family(), field.dataType(), conf.encoding(field.name()), zone));
    }
  }

  public TableConf conf() {
    return conf;
  }

  public StructType schema() {
    return schema;
  }

  public int keyOrdinal() {
    return keyOrdinal;
  }

  public CellColumn column(int ordinal) {
    return columns.get(ordinal);
  }

  public CellColumn key() {
    return columns.get(keyOrdinal);
  }

  /** The declared column that is kept in this cell, named with or without its family. */
  public Optional<CellColumn> cell(String name) {
    String wanted = Encodings.qualified(name, conf.family());
    return cells().stream().filter(column -> column.toString().equals(wanted)).findFirst();
  }

  /** Every column but the key. */
  public List<CellColumn> cells() {
    List<CellColumn> cells = new ArrayList<>(columns);
    cells.remove(keyOrdinal);
    return cells;
  }
}
