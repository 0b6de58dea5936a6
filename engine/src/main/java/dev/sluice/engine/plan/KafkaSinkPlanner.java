package dev.sluice.engine.plan;

import dev.sluice.conf.Encoding;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SinkJoinConf;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.RowShape;
import dev.sluice.core.SinkFormat;
import dev.sluice.formats.SinkFormats;
import dev.sluice.formats.cells.CellCodec;
import dev.sluice.sinks.TaskSink;
import dev.sluice.sinks.kafka.KafkaLayout;
import dev.sluice.sinks.kafka.KafkaOutput;
import dev.sluice.sinks.kafka.KafkaWriter;
import dev.sluice.sinks.kafka.RecordBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.StructType;

/** Plans one {@code KafkaWrite} sink. */
final class KafkaSinkPlanner {
  private final Context context;
  private final Catalog catalog;
  private final KafkaSinkConf conf;
  private final Routing routing;

  KafkaSinkPlanner(Context context, Catalog catalog, KafkaSinkConf conf, Routing routing) {
    this.routing = routing;
    this.context = context;
    this.catalog = catalog;
    this.conf = conf;
  }

  Output plan(String pipeline, Flow result, List<Output> earlier) {
    result.lineage().sources().forEach(source -> checkIsNoLoop(source.conf()));
    result.lineage().table().ifPresent(table -> checkKey(result, table));
    Flow flow = conf.join().map(join -> joined(result, join)).orElse(result);

    List<Integer> value = KafkaLayout.valueColumns(conf, flow.lineage().shape(flow.columns()));
    List<Attribute> arranged = new ArrayList<>();
    List<Attribute> columns = flow.columns();
    value.forEach(ordinal -> arranged.add(columns.get(ordinal)));
    columns.stream().filter(column -> !arranged.contains(column)).forEach(arranged::add);
    flow = flow.project(arranged);

    long sameTopic =
        earlier.stream()
            .filter(other ->
                other.conf instanceof KafkaSinkConf && other.conf.dest().equals(conf.dest()))
            .count();
    KafkaOutput output = context.destinations().kafka(conf, conf.dest() + "/" + sameTopic);
    if (routing.needsOneUnit(flow, conf)) {
      output = output.asOneUnit();
    }
    flow = routing.toKafka(flow, conf);
    RowShape shape = flow.lineage().shape(flow.columns());
    RecordBuilder records =
        new RecordBuilder(conf, shape, values(shape, value.size()), context.job().timeZone());
    TaskSink sink =
        new TaskSink(
            KafkaWriter.factory(records, output),
            shape.hidden(),
            SinkRules.onError(context, conf, flow));
    return new Output(context, pipeline, conf, flow, sink, null);
  }

  private void checkIsNoLoop(SourceConf source) {
    String brokers = "bootstrap.servers";
    if (source.topic().equals(conf.dest())
        && Objects.equals(source.kafka().get(brokers), conf.kafka().get(brokers))) {
      throw new SettingException(
          "dest",
          "The query reads the topic '"
              + conf.dest()
              + "' and would write to it, so it would read its own records without end. Write to another topic.");
    }
  }

  /** The format of a value made from the row's first columns. */
  private SinkFormat values(RowShape shape, int count) {
    StructType columns = new StructType(Arrays.copyOf(shape.columns().fields(), count));
    List<String> key =
        shape.keyColumns().get(0, count).stream()
            .mapToObj(i -> columns.apply(i).name())
            .collect(Collectors.toList());
    ZoneId zone = context.job().timeZone();
    return context
        .destinations()
        .values(conf, SinkFormats.of(conf, columns, key, zone), SinkFormats.json(columns, zone));
  }

  private Flow joined(Flow flow, SinkJoinConf join) {
    String name =
        conf.rowkey()
            .orElseThrow(() ->
                new SettingException(
                    "join",
                    "A join needs the column that holds the row key. Add \"rowkey\" to the sink."));
    Attribute rowKey = Routing.column(flow, name, "rowkey");
    CellCodec codec = CellCodec.of(Encoding.BINARY, rowKey.dataType(), context.job().timeZone());
    return new SinkJoin(context, join, catalog.table(join.source())).apply(flow, rowKey, codec);
  }

  /** A table's deletes must say which row is gone, and reach the partition that its upserts did. */
  private void checkKey(Flow flow, KeyedTable table) {
    Optional<Attribute> key = conf.key().map(name -> Routing.column(flow, name, "key"));
    key.ifPresent(column -> SinkRules.requireWholeKey(flow, column, "key"));
    Inputs kept =
        flow.lineage().ofEach(flow.columns()).stream()
            .filter(inputs -> inputs.isWithinKey(table))
            .reduce(Inputs.NONE, Inputs::and);
    if (!kept.isWholeKey(table)) {
      throw new SettingException(
          "key",
          String.format(
              "The query drops the key of %s, so a delete could not name its row. Add %s to the SELECT.",
              table.describe(), String.join(", ", table.keyNames())));
    }
    if (conf.partition().isPresent()
        && !flow.lineage()
            .of(Routing.column(flow, conf.partition().get(), "partition"))
            .isWithinKey(table)) {
      throw new SettingException(
          "partition",
          "Over a cdc table the partition must be made from the key alone, or a delete could miss its row's partition.");
    }
  }
}
