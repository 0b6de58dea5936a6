package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.ConsoleSinkConf;
import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SinkConf;
import dev.sluice.core.Columns;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.state.KeyedInput;
import dev.sluice.state.KeyedOperator;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.tables.Claims;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.StructType;

/**
 * Fits a changing table to a sink whose key is not the table's own, so that no stale row is left.
 */
final class Rekeying {
  private final Stateful stateful;
  private final SinkConf sink;

  Rekeying(Context context, PipelineConf pipeline, SinkConf sink) {
    String name =
        String.format(
            "the keys of sink %s of '%s'", pipeline.sinks().indexOf(sink) + 1, pipeline.name());
    this.stateful = new Stateful(context, pipeline, name);
    this.sink = sink;
  }

  /**
   * With no {@code state.path} the rows stay as they are, and the sink refuses a key that needs it.
   */
  Flow apply(Flow flow) {
    KeyedTable table = flow.lineage().table().orElse(null);
    return table == null
            || sink instanceof ConsoleSinkConf
            || !stateful.context.job().statePath().isPresent()
        ? flow
        : fit(flow, table);
  }

  private Flow fit(Flow flow, KeyedTable table) {
    BitSet key = keyColumns(flow, table);
    Inputs inputs =
        key.stream()
            .mapToObj(i -> flow.lineage().of(flow.columns().get(i)))
            .reduce(Inputs.NONE, Inputs::and);
    boolean filtered = flow.lineage().isFiltered();
    if (inputs.isWholeKey(table)) {
      // Groups that have never passed a HAVING would fill a topic with tombstones.
      return sink instanceof KafkaSinkConf && filtered && table instanceof ChangingResult
          ? rekey(flow, key, Claims::ofUniqueKey)
          : flow;
    }
    if (!table.deletes()
        && !filtered
        && (sink instanceof KafkaSinkConf || inputs.isWithinKey(table))) {
      return new Flow(
          flow.plan(), flow.hidden(), flow.lineage().restarted(Optional.empty()), flow.order());
    }
    return keyName().isPresent() ? rekey(flow, key, Claims::ofSharedKey) : flow;
  }

  private Optional<String> keyName() {
    return sink instanceof HBaseSinkConf
        ? Optional.of(((HBaseSinkConf) sink).rowkey())
        : ((KafkaSinkConf) sink).key();
  }

  private BitSet keyColumns(Flow flow, KeyedTable table) {
    List<Attribute> columns = flow.columns();
    BitSet key = new BitSet();
    if (keyName().isPresent()) {
      key.set(
          Columns.require(
              Expressions.schema(columns),
              keyName().get(),
              sink instanceof HBaseSinkConf ? "rowkey" : "key"));
    } else {
      IntStream.range(0, columns.size())
          .filter(i -> flow.lineage().of(columns.get(i)).isWithinKey(table))
          .forEach(key::set);
    }
    return key;
  }

  private Flow rekey(Flow flow, BitSet key, BiFunction<StructType, int[], Claims> claims) {
    List<Attribute> columns = flow.columns();
    List<Attribute> rank =
        Arrays.asList(
            flow.hidden().get(HiddenColumns.TIMESTAMP), flow.hidden().get(HiddenColumns.OFFSET));
    Flow ranked = flow.project(Flow.concat(columns, Expressions.named(rank)));
    KeyedInput rows =
        stateful.retractions(
            ranked,
            Descriptions.parts(Flow.concat(columns, rank)),
            keyName().isPresent() ? key.nextSetBit(0) : RowCodec.UNUSED,
            SinkRules.onError(stateful.context, sink, flow));
    Claims logic = claims.apply(rows.shape().columns(), key.stream().toArray());
    KeyedOperator operator =
        stateful.operator(
            "a sink's rows from " + Descriptions.topics(flow),
            Descriptions.parts(key.stream().mapToObj(columns::get).collect(toList())),
            Descriptions.parts(columns),
            Collections.singletonList(rows),
            logic);
    KeyedTable table =
        new ChangingResult(stateful.pipeline.name(), logic.columns(), key, true, Optional.empty());
    return stateful.flow(operator, logic.columns(), flow.lineage(), Optional.of(table));
  }
}
