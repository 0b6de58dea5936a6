package dev.sluice.engine.plan;

import dev.sluice.conf.GroupingConf;
import dev.sluice.conf.GroupingConf.Kind;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.Columns;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;

/**
 * Brings a pipeline's rows to the tasks of one of its sinks, as its {@code grouping} asks. Whatever
 * that is, the changes to one row key or record key reach one task, in order.
 */
final class Routing {
  private static final String KEY = "grouping";

  private final Reordering reordering;
  private final GroupingConf grouping;
  private final boolean byTime;

  /** Refuses fields that the pipeline's result lacks. */
  Routing(Context context, GroupingConf grouping, Flow result) {
    this.reordering = new Reordering(context.spark());
    this.grouping = grouping;
    // What comes out of state has no record's time, and is in order already.
    this.byTime = grouping.kind() == Kind.FIELDS && result.order() != Flow.Order.NONE;
    fields(result);
  }

  /**
   * Whether the sink must write each change as a version at its own time. Sorting alone would let
   * an older change win by coming in a later batch.
   */
  boolean versionsByTime(HBaseSinkConf sink, Flow flow) {
    if (byTime && flow.order() == Flow.Order.NONE) {
      throw new SettingException(
          "rowkey",
          "A row key that is not the cdc table's own key is followed in the order of the feed, so \"grouping\" cannot order it by timestamp. Use the table's key, or remove \"grouping\".");
    }
    if (byTime && sink.timestamp().isPresent() && flow.lineage().table().isPresent()) {
      throw new SettingException(
          "timestamp",
          "A delete from a cdc table has no value for this column, so \"grouping\" orders by Kafka's timestamps. Remove \"timestamp\", or \"grouping\".");
    }
    return byTime;
  }

  /** Rows meet by row key, whatever the fields: no order between two rows of HBase can be seen. */
  Flow toHBase(Flow flow, HBaseSinkConf sink) {
    Attribute key = column(flow, sink.rowkey(), "rowkey");
    if (grouping.kind() == Kind.GLOBAL) {
      return reordering.inOneTask(flow, Optional.empty());
    }
    if (grouping.kind() == Kind.NONE) {
      return flow.order() == Flow.Order.SOURCE ? flow : reordering.byColumn(flow, key);
    }
    // Versions at a column's time need no sorting, and the offsets settle their ties.
    Optional<Attribute> time = sink.timestamp().isPresent() ? Optional.empty() : recordTime(flow);
    return reordering.spread(flow, Collections.singletonList(key), time);
  }

  /** Whether the rows must go in one transaction, and not in one for each source partition. */
  boolean needsOneUnit(Flow flow, KafkaSinkConf sink) {
    boolean repeatable = flow.order().compareTo(Flow.Order.SHUFFLED) <= 0;
    return isExactlyOnce(sink)
        && (!repeatable || grouping.kind() == Kind.GLOBAL || grouping.kind() == Kind.FIELDS);
  }

  Flow toKafka(Flow flow, KafkaSinkConf sink) {
    // A delete from a cdc table has no value for the sink's own timestamp.
    Optional<String> column = sink.timestamp().filter(name -> !flow.lineage().table().isPresent());
    Optional<Attribute> time =
        recordTime(flow)
            .map(own -> column.map(name -> column(flow, name, "timestamp")).orElse(own));
    if (needsOneUnit(flow, sink) || grouping.kind() == Kind.GLOBAL || splitsKeys(flow, sink)) {
      return reordering.inOneTask(flow, time);
    }
    if (grouping.kind() == Kind.FIELDS) {
      return reordering.spread(flow, fields(flow), time);
    }
    if (grouping.kind() == Kind.SHUFFLE && !isExactlyOnce(sink)) {
      return reordering.spread(flow, orderedBy(flow, sink), Optional.empty());
    }
    boolean scattered = flow.order() == Flow.Order.SHUFFLED || flow.order() == Flow.Order.PER_BATCH;
    return scattered ? reordering.byOrigin(flow) : flow;
  }

  /** The driver prints the rows, so spreading them would gain nothing. */
  Flow toConsole(Flow flow) {
    return grouping.kind() == Kind.GLOBAL || grouping.kind() == Kind.FIELDS
        ? reordering.inOneTask(flow, recordTime(flow))
        : flow;
  }

  /** Whether two records with one key could differ in the fields. */
  private boolean splitsKeys(Flow flow, KafkaSinkConf sink) {
    Optional<KeyedTable> table = flow.lineage().table();
    Optional<Attribute> key = sink.key().map(name -> column(flow, name, "key"));
    return fields(flow).stream()
        .filter(field -> !key.equals(Optional.of(field)))
        .anyMatch(field ->
            table
                .map(keyed -> !flow.lineage().of(field).isWithinKey(keyed))
                .orElse(key.isPresent()));
  }

  /** Columns in which any two records agree whose order Kafka would keep. */
  private static List<Attribute> orderedBy(Flow flow, KafkaSinkConf sink) {
    Optional<KeyedTable> table = flow.lineage().table();
    List<Attribute> columns = new ArrayList<>();
    if (sink.key().isPresent()) {
      columns.add(column(flow, sink.key().get(), "key"));
    } else if (table.isPresent()) {
      flow.columns().stream()
          .filter(column -> flow.lineage().of(column).isWithinKey(table.get()))
          .forEach(columns::add);
    } else if (sink.partition().isPresent()) {
      columns.add(column(flow, sink.partition().get(), "partition"));
    } else {
      columns.addAll(flow.columns());
      columns.add(flow.hidden().get(HiddenColumns.OFFSET));
    }
    columns.removeIf(column -> !RowOrdering.isOrderable(column.dataType()));
    return columns.isEmpty()
        ? Collections.singletonList(flow.hidden().get(HiddenColumns.ORIGIN))
        : columns;
  }

  private Optional<Attribute> recordTime(Flow flow) {
    return Optional.of(flow.hidden().get(HiddenColumns.TIMESTAMP)).filter(unused -> byTime);
  }

  private List<Attribute> fields(Flow flow) {
    List<Attribute> fields = new ArrayList<>();
    for (String name : grouping.fields()) {
      Attribute field = column(flow, name, KEY);
      if (!RowOrdering.isOrderable(field.dataType())) {
        throw new SettingException(
            KEY,
            String.format(
                "Cannot group by '%s': values of type %s cannot be compared.",
                name, field.dataType().simpleString()));
      }
      fields.add(field);
    }
    return fields;
  }

  private static boolean isExactlyOnce(KafkaSinkConf sink) {
    return sink.delivery() == KafkaSinkConf.Delivery.EXACTLY_ONCE;
  }

  static Attribute column(Flow flow, String name, String setting) {
    return flow.columns().get(Columns.require(Expressions.schema(flow.columns()), name, setting));
  }
}
