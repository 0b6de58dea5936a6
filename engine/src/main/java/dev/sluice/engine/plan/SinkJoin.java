package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.attribute;

import dev.sluice.conf.Encoding;
import dev.sluice.conf.JoinKey;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SinkJoinConf;
import dev.sluice.conf.TableConf;
import dev.sluice.formats.cells.CellCodec;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.joins.LookupTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.DataTypes;

/** A sink's {@code join}: cells of the row at the sink's own row key, added to the output. */
final class SinkJoin {
  private final Context context;
  private final SinkJoinConf conf;
  private final Optional<HBaseTable> declared;

  SinkJoin(Context context, SinkJoinConf conf, Optional<HBaseTable> declared) {
    this.context = context;
    this.conf = conf;
    this.declared = declared;
  }

  /** Whether the cell is copied as bytes, for want of a declared type. */
  boolean isRaw(JoinKey key) {
    return !declared.flatMap(table -> table.cell(key.lkey())).isPresent();
  }

  /** {@code sinkKeyCodec} encodes the key unless the table declares how. */
  Flow apply(Flow flow, Attribute rowKey, CellCodec sinkKeyCodec) {
    declared.ifPresent(table -> checkKeyType(table, rowKey));
    List<CellColumn> cells = new ArrayList<>();
    List<Attribute> joined = new ArrayList<>();
    for (JoinKey key : conf.keys()) {
      CellColumn cell =
          declared.flatMap(table -> table.cell(key.lkey())).orElseGet(() -> rawCell(key.lkey()));
      cells.add(cell);
      joined.add(attribute(key.rkey(), cell.type()));
    }
    List<Attribute> added = new ArrayList<>(joined);
    added.add(0, attribute("key", rowKey.dataType()));
    added.add(attribute("found", DataTypes.BooleanType));
    String table = declared.map(found -> found.conf().table()).orElse(conf.source());
    return new Lookups(
            context.spark(),
            declared.map(found -> found.key().codec()).orElse(sinkKeyCodec),
            new LookupTable(
                context.destinations().hbase(), table, cells, LookupTable.Found.BY_COLUMNS),
            context.cache(conf.source(), declared.map(HBaseTable::conf)))
        .append(flow, rowKey, added)
        .project(Flow.concat(flow.columns(), joined));
  }

  private CellColumn rawCell(String name) {
    String family = declared.map(table -> table.conf().family()).orElse(TableConf.DEFAULT_FAMILY);
    return new CellColumn(
        name, family, DataTypes.BinaryType, Encoding.BINARY, context.job().timeZone());
  }

  private static void checkKeyType(HBaseTable table, Attribute rowKey) {
    if (!table.key().type().equals(rowKey.dataType())) {
      throw new SettingException(
          "join",
          String.format(
              "The row key of '%s' is %s, but this sink's row key '%s' is %s. Cast it in the query.",
              table.conf().name(),
              table.key().type().simpleString(),
              rowKey.name(),
              rowKey.dataType().simpleString()));
    }
  }
}
