package dev.sluice.engine.plan;

import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Operator;
import dev.sluice.core.RowShape;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.sinks.errors.DeadLetters;
import dev.sluice.sinks.errors.LateRecords;
import dev.sluice.state.EventTime;
import dev.sluice.state.KeyedInput;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.KeyedOperator;
import dev.sluice.state.Layout;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.tables.Retractions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Builds the operators of one stateful step of a pipeline. */
final class Stateful {
  final Context context;
  final PipelineConf pipeline;

  /** Tells its state from the job's others, as in "the join of 'paid'". */
  final String name;

  Stateful(Context context, PipelineConf pipeline, String name) {
    this.context = context;
    this.pipeline = pipeline;
    this.name = name;
  }

  void requireStatePath(String what) {
    if (!context.job().statePath().isPresent()) {
      throw new SettingException(
          "sql",
          what
              + " over the whole stream keeps state. Give the job a directory for it, as in \"state\": {\"path\": \"hdfs:///sluice/state\"}; or to work on each batch alone, add \"scope\": \"batch\" to this pipeline.");
    }
  }

  KeyedOperator operator(
      String kind,
      List<Layout.Part> keys,
      List<Layout.Part> values,
      List<KeyedInput> inputs,
      KeyedLogic logic) {
    // A type that state cannot hold is found here, and not in a task.
    RowCodec.ofAll(logic.columns());
    return new KeyedOperator(
        context.state(), new Layout(name, pipeline.sql(), kind, keys, values), inputs, logic);
  }

  /** The rows of a flow of events. */
  KeyedInput events(Flow flow, Optional<Timing> timing) {
    return input(flow, timing.map(found -> found.time), onError(flow));
  }

  /**
   * The changes to a table, as deletes of old rows and inserts of new ones. A row is bad if its
   * column {@code rowKey} is null, unless that is {@link RowCodec#UNUSED}.
   */
  KeyedInput retractions(
      Flow table, List<Layout.Part> columns, int rowKey, BadRecords.Policy onError) {
    Flow ordered =
        table.order() == Flow.Order.SHUFFLED
            ? new Reordering(context.spark()).byOrigin(table)
            : table;
    KeyedTable keyed = table.lineage().table().orElseThrow(IllegalStateException::new);
    Retractions logic = new Retractions(table.lineage().shape(table.columns()), rowKey, onError);
    Operator rows =
        new Stateful(context, pipeline, "the rows behind " + name)
            .operator(
                "the rows of "
                    + Descriptions.topics(table)
                    + " by "
                    + Descriptions.fields(keyed.keyFields()),
                Collections.emptyList(),
                columns,
                Collections.singletonList(input(ordered, keyed.closing(), onError)),
                logic);
    RowShape shape = new RowShape(logic.columns(), Collections.emptyMap(), new BitSet());
    return new KeyedInput(rows, shape, keyed.closing(), onError, late(table));
  }

  BadRecords.Policy onError(Flow flow) {
    Source first = flow.lineage().sources().iterator().next();
    return context.onError(first.conf().onError(), "apply a record to " + name, first);
  }

  /** The operator's rows: the changes to this table, or with none events. */
  Flow flow(
      KeyedOperator operator, StructType columns, Lineage inputs, Optional<KeyedTable> table) {
    List<Attribute> output = new ArrayList<>();
    List<Inputs> own = new ArrayList<>();
    for (StructField column : columns.fields()) {
      own.add(table.map(keyed -> Inputs.column(keyed, output.size())).orElse(Inputs.NONE));
      output.add(Expressions.attribute(column.name(), column.dataType()));
    }
    return Flow.from(
        context.spark(),
        operator,
        output,
        inputs.restarted(table).with(output, own),
        Flow.Order.NONE);
  }

  private KeyedInput input(Flow flow, Optional<EventTime> time, BadRecords.Policy onError) {
    return new KeyedInput(
        flow.operator(context.spark()),
        flow.lineage().shape(flow.columns()),
        time,
        onError,
        late(flow));
  }

  private BadRecords.Policy late(Flow flow) {
    Map<Integer, DeadLetters> places = new HashMap<>();
    for (Source source : flow.lineage().sources()) {
      DeadLetterPlace.ofLateRecords(context.job(), source.conf())
          .ifPresent(
              place -> places.put(source.index(), context.destinations().deadLetters(place)));
    }
    return new LateRecords("add a record to " + name, places);
  }
}
