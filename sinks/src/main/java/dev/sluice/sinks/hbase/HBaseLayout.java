package dev.sluice.sinks.hbase;

import dev.sluice.conf.Encodings;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.Columns;
import dev.sluice.core.RowShape;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.OperationColumn;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.StructField;

/** Which of a query's columns an HBase sink writes, and to which cells. Sent to executors. */
public final class HBaseLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  private final HBaseSinkConf conf;
  private final RowShape shape;
  private final int keyOrdinal;
  private final CellColumn key;
  private final OperationColumn operation;
  private final BitSet ordinals;
  private final List<CellColumn> columns = new ArrayList<>();
  private boolean orderedByTime;

  /** {@code copied} are the columns of the sink's {@code join}, which come last, ready to write. */
  public HBaseLayout(HBaseSinkConf conf, RowShape shape, List<CellColumn> copied, ZoneId zone) {
    this.conf = conf;
    this.shape = shape;
    this.keyOrdinal = Columns.require(shape.columns(), conf.rowkey(), "rowkey");
    this.key = key(conf, shape.columns().apply(keyOrdinal), zone);
    this.operation =
        conf.ignoresOperation()
            ? OperationColumn.none(shape)
            : OperationColumn.of(shape, conf.opColumn());
    int own = shape.columns().size() - copied.size();
    this.ordinals = chosen();
    ordinals.set(own, shape.columns().size());
    ordinals.stream()
        .forEach(i ->
            columns.add(
                i < own ? column(conf, shape.columns().apply(i), zone) : copied.get(i - own)));
    validate();
  }

  /** How the sink writes this column of the query as its row key. */
  public static CellColumn key(HBaseSinkConf conf, StructField field, ZoneId zone) {
    return new CellColumn(field.name(), conf.family(), field.dataType(), conf.keyEncoding(), zone);
  }

  private static CellColumn column(HBaseSinkConf conf, StructField field, ZoneId zone) {
    return new CellColumn(
        field.name(), conf.family(), field.dataType(), conf.encoding(field.name()), zone);
  }

  private BitSet chosen() {
    BitSet chosen = new BitSet();
    if (conf.columns().isEmpty()) {
      chosen.set(0, shape.columns().size());
      chosen.clear(keyOrdinal);
      operation.ordinal().ifPresent(chosen::clear);
    }
    for (String name : conf.columns()) {
      chosen.set(Columns.require(shape.columns(), name, "columns"));
    }
    return chosen;
  }

  private void validate() {
    if (columns.isEmpty() && conf.delete() != HBaseSinkConf.DeleteScope.ROW) {
      throw new SettingException(
          "rowkey",
          "The query returns nothing to write but the row key, and HBase keeps no row without a cell. Add a column to the SELECT, or list the key in \"columns\".");
    }
    for (String name : conf.encodedColumns()) {
      String cell = Encodings.qualified(name, conf.family());
      if (!cell.equalsIgnoreCase(key.toString())
          && columns.stream().map(CellColumn::toString).noneMatch(cell::equalsIgnoreCase)) {
        throw new SettingException(
            "encoding",
            "\"encoding\" names the column '"
                + name
                + "', which this sink does not write. Remove it, or mend its name.");
      }
    }
    Set<String> seen = new HashSet<>();
    for (CellColumn column : columns) {
      if (!seen.add(column.toString())) {
        throw new SettingException(
            "columns",
            "Two columns of the query go to the cell " + column + ". Rename one with AS.");
      }
    }
  }

  /** Lets the latest change win, and not the last to arrive. Only the planner calls this. */
  public void orderByTime() {
    orderedByTime = true;
  }

  public boolean isOrderedByTime() {
    return orderedByTime;
  }

  public HBaseSinkConf conf() {
    return conf;
  }

  public CellColumn key() {
    return key;
  }

  public int keyOrdinal() {
    return keyOrdinal;
  }

  /** The cells, in the order of the query's columns. */
  public List<CellColumn> columns() {
    return columns;
  }

  public boolean canDelete() {
    return shape.isTable() || operation.ordinal().isPresent();
  }

  /**
   * Whether writing takes reads: of a row's markers, or of whether a partial update's row exists.
   */
  public boolean readsFirst() {
    return conf.timestamp().isPresent() || orderedByTime || shape.isFilteredTable();
  }

  public RowShape shape() {
    return shape;
  }

  OperationColumn operation() {
    return operation;
  }

  /** The ordinals of {@link #columns} in a row. */
  BitSet ordinals() {
    return ordinals;
  }
}
