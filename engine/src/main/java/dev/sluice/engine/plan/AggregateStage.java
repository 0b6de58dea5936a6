package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.state.EventTime;
import dev.sluice.state.KeyedInput;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.KeyedOperator;
import dev.sluice.state.aggregate.AggregateCall;
import dev.sluice.state.aggregate.CountAggregation;
import dev.sluice.state.aggregate.Emit;
import dev.sluice.state.aggregate.GlobalWindow;
import dev.sluice.state.aggregate.Grouping;
import dev.sluice.state.aggregate.WindowAggregation;
import dev.sluice.state.rows.RowCodec;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** A GROUP BY or a DISTINCT over the whole stream. */
final class AggregateStage implements Stage {
  private final Stateful stateful;
  private final ZoneId zone;
  private final Optional<WindowMarks.Mark> mark;
  private final List<? extends NamedExpression> select;
  private final List<Expression> keys = new ArrayList<>();
  private final List<Expression> read = new ArrayList<>();
  private final Optional<Timing> timing;
  private final AggregateCalls calls;
  private final LogicalPlan input;

  AggregateStage(
      Stateful stateful,
      LogicalPlan below,
      Optional<WindowMarks.Mark> mark,
      List<? extends Expression> groups,
      List<? extends NamedExpression> select) {
    this.stateful = stateful;
    this.zone = stateful.context.job().timeZone();
    this.mark = mark;
    this.select = select;
    stateful.requireStatePath("GROUP BY, DISTINCT or an aggregate function");
    List<Expression> bare =
        groups.stream()
            .map(group -> group instanceof Alias ? ((Alias) group).child() : group)
            .collect(toList());
    for (Expression group : bare) {
      if (!isWindow(group) && Expressions.indexOf(keys, group) < 0) {
        keys.add(group);
      }
    }
    Optional<Expression> time = mark.flatMap(found -> found.time);
    this.timing =
        time.map(column -> Timing.of(below, column).orElseThrow(() -> noWatermark(column)));
    read.addAll(keys);
    time.ifPresent(read::add);
    this.calls = new AggregateCalls(select, read, zone);
    mark.ifPresent(found -> {
      if (bare.stream().noneMatch(this::isWindow)
          || read.stream().anyMatch(value -> value.references().contains(found.window))) {
        throw found.call.misuse("must be a term of GROUP BY by itself, and cannot be aggregated");
      }
    });
    this.input = Expressions.project(Expressions.named(read), below);
  }

  private boolean isWindow(Expression group) {
    Expression column = group instanceof GetStructField ? ((GetStructField) group).child() : group;
    return mark.isPresent() && column.semanticEquals(mark.get().window);
  }

  private static SettingException noWatermark(Expression column) {
    return new SettingException(
        "sql",
        String.format(
            "Nothing says when a window on '%s' may close. Give its source \"watermark\": {\"column\": \"ts\", \"delay\": \"10s\"} and window that column as it is; \"computed\" can make such a column. processing_time, and the start or end of an earlier window, work too.",
            Descriptions.of(column)));
  }

  @Override
  public List<LogicalPlan> inputs() {
    return Collections.singletonList(input);
  }

  @Override
  public StructType columns() {
    List<Expression> all = new ArrayList<>(keys);
    mark.ifPresent(found -> all.add(found.window));
    all.addAll(calls.calls());
    StructType columns = new StructType();
    for (Expression column : all) {
      columns = columns.add(Descriptions.of(column), column.dataType());
    }
    return columns;
  }

  /** The query's own SELECT, over the leaf that stands for this stage. */
  LogicalPlan select(LogicalPlan leaf) {
    List<Attribute> result = Expressions.output(leaf);
    List<NamedExpression> columns = new ArrayList<>();
    for (NamedExpression column : select) {
      Expression value = column instanceof Alias ? ((Alias) column).child() : (Expression) column;
      columns.add(Expressions.as(over(value, result), column));
    }
    return Expressions.project(columns, leaf);
  }

  private Expression over(Expression value, List<Attribute> result) {
    if (value instanceof AggregateExpression) {
      return result.get(result.size() - calls.calls().size() + calls.indexOf(value));
    }
    if (value instanceof Attribute && isWindow(value)) {
      return result.get(keys.size());
    }
    int key = value.foldable() ? -1 : Expressions.indexOf(keys, value);
    return key >= 0
        ? result.get(key)
        : Trees.mapParts(
            value, part -> part instanceof Expression ? over((Expression) part, result) : part);
  }

  @Override
  public Optional<Timing> timing(int ordinal, int field) {
    WindowCall call = mark.map(found -> found.call).orElse(null);
    if (call == null
        || call.kind == WindowCall.Kind.COUNT_WINDOW
        || ordinal != keys.size()
        || updates()) {
      return Optional.empty();
    }
    if (field == Timing.END) {
      return Optional.of(new Timing(EventTime.after(stateful.name, 0), this, 0, 0, true));
    }
    long longest = call.windows(zone).reach();
    return field == Timing.START && call.kind == WindowCall.Kind.WINDOW
        ? Optional.of(
            new Timing(
                EventTime.after(stateful.name, longest),
                this,
                -longest,
                longest - 2 * call.size,
                true))
        : Optional.empty();
  }

  private boolean updates() {
    return stateful.pipeline.emit() == PipelineConf.Emit.UPDATE;
  }

  @Override
  public Flow compile(List<Flow> inputs) {
    Flow flow = inputs.get(0);
    boolean retracts = flow.lineage().table().isPresent();
    if (mark.isPresent()) {
      Meaning.requireEvents("A window", flow);
    }
    KeyedInput rows =
        retracts
            ? stateful.retractions(
                flow, Descriptions.parts(read), RowCodec.UNUSED, stateful.onError(flow))
            : stateful.events(flow, timing);
    Grouping grouping =
        timing.isPresent()
            ? Grouping.timed(rows.shape(), keys.size())
            : Grouping.untimed(rows.shape(), keys.size());
    List<AggregateCall> planned = calls.plan(grouping);
    Emit emit = emit(retracts);
    KeyedOperator operator =
        stateful.operator(
            kind(flow),
            Descriptions.parts(keys),
            calls.parts(planned),
            Collections.singletonList(rows),
            logic(grouping, planned, emit));
    BitSet key = new BitSet();
    key.set(0, columns().size() - planned.size());
    boolean deletes =
        retracts
            || mark.filter(found -> found.call.kind == WindowCall.Kind.SESSION_WINDOW).isPresent();
    return stateful.flow(
        operator,
        columns(),
        flow.lineage(),
        emit == Emit.ON_CHANGE
            ? Optional.of(
                new ChangingResult(
                    stateful.pipeline.name(),
                    columns(),
                    key,
                    deletes,
                    mark.map(found -> EventTime.after(stateful.name, 0))))
            : Optional.empty());
  }

  private Emit emit(boolean retracts) {
    if (mark.isPresent()) {
      return updates() ? Emit.ON_CHANGE : Emit.WHEN_CLOSED;
    }
    return calls.calls().isEmpty() && !retracts ? Emit.WHEN_NEW : Emit.ON_CHANGE;
  }

  private KeyedLogic logic(Grouping grouping, List<AggregateCall> planned, Emit emit) {
    WindowCall call = mark.map(found -> found.call).orElse(null);
    if (call != null && call.kind == WindowCall.Kind.COUNT_WINDOW) {
      return new CountAggregation(grouping, call.size, call.slide, planned, emit, columns());
    }
    return new WindowAggregation(
        grouping, call == null ? new GlobalWindow() : call.windows(zone), planned, emit, columns());
  }

  private String kind(Flow flow) {
    return mark.map(found ->
            found.call.describe(zone)
                + found.time.map(time -> " by " + Descriptions.of(time)).orElse(""))
            .orElse("running groups")
        + (flow.lineage().table().isPresent() ? " over the changing rows of " : " over ")
        + Descriptions.topics(flow);
  }
}
