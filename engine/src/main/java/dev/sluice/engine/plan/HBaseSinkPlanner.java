package dev.sluice.engine.plan;

import dev.sluice.conf.Encoding;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.JoinKey;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SinkJoinConf;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Columns;
import dev.sluice.core.RowShape;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.TaskSink;
import dev.sluice.sinks.hbase.HBaseLayout;
import dev.sluice.sinks.hbase.HBaseWriters;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.StructType;

/** Plans one {@code HBaseWrite} sink. */
final class HBaseSinkPlanner {
  private final Context context;
  private final Catalog catalog;
  private final HBaseSinkConf conf;
  private final Routing routing;
  private final ZoneId zone;

  HBaseSinkPlanner(Context context, Catalog catalog, HBaseSinkConf conf, Routing routing) {
    this.routing = routing;
    this.context = context;
    this.catalog = catalog;
    this.conf = conf;
    this.zone = context.job().timeZone();
  }

  Output plan(String pipeline, Flow result, List<Output> earlier) {
    StructType columns = Expressions.schema(result.columns());
    int key = Columns.require(columns, conf.rowkey(), "rowkey");
    Attribute rowKey = result.columns().get(key);
    SinkRules.requireWholeKey(result, rowKey, "rowkey");
    checkOperationIsKept(result, columns);

    Flow flow = result;
    List<CellColumn> copied = new ArrayList<>();
    if (conf.join().isPresent()) {
      SinkJoinConf joinConf = conf.join().get();
      SinkJoin join = new SinkJoin(context, joinConf, catalog.table(joinConf.source()));
      flow = join.apply(flow, rowKey, HBaseLayout.key(conf, columns.apply(key), zone).codec());
      for (JoinKey cell : joinConf.keys()) {
        Attribute column = flow.columns().get(columns.size() + copied.size());
        Encoding encoding = join.isRaw(cell) ? Encoding.BINARY : conf.encoding(column.name());
        copied.add(new CellColumn(column.name(), conf.family(), column.dataType(), encoding, zone));
      }
    }
    boolean byTime = routing.versionsByTime(conf, flow);
    flow = routing.toHBase(withRivals(flow, layout(flow, copied, byTime), earlier), conf);
    RowShape shape = flow.lineage().shape(flow.columns());
    HBaseLayout layout = layout(flow, copied, byTime);
    catalog.table(conf.dest()).ifPresent(table -> checkTypes(layout, table));
    TaskSink sink =
        new TaskSink(
            new HBaseWriters(layout, context.destinations().hbase()),
            shape.hidden(),
            SinkRules.onError(context, conf, flow));
    return new Output(context, pipeline, conf, flow, sink, layout);
  }

  private HBaseLayout layout(Flow flow, List<CellColumn> copied, boolean byTime) {
    HBaseLayout layout = new HBaseLayout(conf, flow.lineage().shape(flow.columns()), copied, zone);
    if (byTime) {
      layout.orderByTime();
    }
    return layout;
  }

  /**
   * Takes over the rows of the earlier sinks that write the same cells, and removes those sinks.
   */
  private Flow withRivals(Flow own, HBaseLayout layout, List<Output> earlier) {
    Flow flow = own;
    for (Output other : new ArrayList<>(earlier)) {
      if (RivalSinks.areRivals(layout, own, other)) {
        RivalSinks.requireAlike(layout, other.hbase().get());
        flow = Concatenation.of(context.spark(), other.flow, flow);
        earlier.remove(other);
      }
    }
    return flow;
  }

  private void checkOperationIsKept(Flow flow, StructType columns) {
    String name = SourceConf.OPERATION;
    if (conf.ignoresOperation()
        || conf.opColumn().isPresent()
        || Columns.find(columns, name).isPresent()) {
      return;
    }
    for (Source source : flow.lineage().sources()) {
      if (!source.conf().isTable() && Columns.find(source.format().schema(), name).isPresent()) {
        throw new SettingException(
            "opColumn",
            String.format(
                "The query drops the op_type of '%s', so its deletes would be written as rows. Add op_type to the SELECT, or say \"opColumn\": null if every row is an upsert.",
                source.conf().table()));
      }
    }
  }

  /** Cells of another type than the declared one would be misread by every lookup. */
  private void checkTypes(HBaseLayout layout, HBaseTable table) {
    checkType("The row key", layout.key(), Optional.of(table.key()));
    for (CellColumn cell : layout.columns()) {
      Optional<CellColumn> declared = table.cell(cell.toString());
      checkType("The cell " + cell, cell, declared);
      if (!declared.isPresent()) {
        table.cells().forEach(other -> checkSpelling(cell, other));
      }
    }
  }

  private void checkSpelling(CellColumn written, CellColumn declared) {
    if (written.toString().equalsIgnoreCase(declared.toString())) {
      throw new SettingException(
          "dest",
          String.format(
              "Table '%s' declares the cell %s, but the query would write %s, which to HBase is another. Spell it alike, with AS.",
              conf.dest(), declared, written));
    }
  }

  private void checkType(String what, CellColumn written, Optional<CellColumn> declared) {
    String type = written.type().catalogString();
    declared
        .map(column -> column.type().catalogString())
        .filter(wanted ->
            !wanted.equals(type)
                && !type.matches("void|null")
                && !(wanted.startsWith("decimal") && type.startsWith("decimal")))
        .ifPresent(wanted -> {
          throw new SettingException(
              "dest",
              String.format(
                  "%s of table '%s' is declared as %s, but the query gives %s. Cast it in the query.",
                  what, conf.dest(), wanted, type));
        });
  }
}
