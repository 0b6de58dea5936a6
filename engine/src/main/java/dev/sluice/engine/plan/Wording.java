package dev.sluice.engine.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sluice.conf.FunctionConf;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.Names;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Operator;
import dev.sluice.engine.plan.Outline.Kind;
import dev.sluice.engine.plan.Outline.Step;
import dev.sluice.joins.HBaseLookup;
import dev.sluice.joins.hive.HiveOperator;
import dev.sluice.joins.hive.HiveRead;
import dev.sluice.sinks.hbase.HBaseLayout;
import dev.sluice.state.KeyedOperator;
import dev.sluice.state.Layout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** Puts one operator, result or sink into words. */
final class Wording {
  private final Context context;

  Wording(Context context) {
    this.context = context;
  }

  /** None for an operator that only runs SQL on each row where it is. */
  List<Step> steps(Operator operator) {
    if (operator instanceof SourceScan) {
      return Collections.singletonList(scan((SourceScan) operator));
    }
    if (operator instanceof HBaseLookup) {
      return Collections.singletonList(lookup((HBaseLookup) operator));
    }
    if (operator instanceof HiveOperator) {
      return Collections.singletonList(hive((HiveOperator) operator));
    }
    if (operator instanceof KeyedOperator) {
      return Collections.singletonList(state(((KeyedOperator) operator).layout()));
    }
    List<String> shuffles =
        operator instanceof Query ? ((Query) operator).shuffles() : Collections.emptyList();
    return shuffles.stream().map(how -> new Step(Kind.SHUFFLE, "Shuffle " + how)).collect(toList());
  }

  Step result(Pipeline pipeline) {
    Step step = new Step(Kind.RESULT, "Result of " + pipeline.conf().name());
    step.with("columns: " + typed(pipeline.analysed().schema()));
    for (FunctionConf function : context.job().functions()) {
      if (pipeline.calls(function.name())) {
        step.with(
            "calls "
                + function.name()
                + ": "
                + function.className()
                + function.method().map(method -> "." + method).orElse(""));
      }
    }
    return step;
  }

  Step sink(Output output) {
    if (output.hbase().isPresent()) {
      return hbaseSink(output.hbase().get());
    }
    if (!(output.conf instanceof KafkaSinkConf)) {
      return new Step(Kind.SINK, "Print to " + output.conf.dest());
    }
    KafkaSinkConf sink = (KafkaSinkConf) output.conf;
    return new Step(Kind.SINK, "Write to topic " + sink.dest())
        .with(
            Names.word(sink.format())
                + sink.cdc().map(cdc -> " in " + Names.word(cdc) + " envelopes").orElse("")
                + sink.key().map(key -> ", keyed by " + key).orElse("")
                + ", "
                + Names.word(sink.delivery()));
  }

  private static Step hbaseSink(HBaseLayout layout) {
    String folded =
        layout.isOrderedByTime()
            ? "writes each change as a version at its Kafka timestamp"
            : "folds each row's changes";
    return new Step(Kind.SINK, "Write to HBase table " + layout.conf().table())
        .with("row key: " + layout.conf().rowkey() + " " + layout.key().type().catalogString())
        .with("cells: " + list(layout.columns()))
        .with(
            layout
                    .conf()
                    .timestamp()
                    .map(time -> "writes each change as a version at " + time)
                    .orElse(folded)
                + (layout.canDelete() ? ", deletes included" : ""));
  }

  private static Step scan(SourceScan scan) {
    Source source = scan.source();
    SourceConf conf = source.conf();
    List<String> used =
        Arrays.stream(scan.columns())
            .mapToObj(i -> source.schema().apply(i).name())
            .filter(name -> !name.startsWith("_sluice_"))
            .collect(toList());
    List<String> pruned = new ArrayList<>(Arrays.asList(source.format().schema().fieldNames()));
    pruned.removeAll(used);
    String meaning = conf.isTable() ? "a table keyed by " + list(conf.key()) : "events";
    Step step =
        new Step(Kind.SOURCE, "Read " + conf.table() + " from topic " + conf.topic())
            .with(
                Names.word(conf.format())
                    + conf.cdc().map(cdc -> " from " + Names.word(cdc)).orElse("")
                    + ", as "
                    + meaning)
            .with("decodes: " + list(used))
            .with("prunes: " + list(pruned));
    conf.watermark()
        .ifPresent(watermark ->
            step.with("watermark: " + span(watermark.delay()) + " behind " + watermark.column()));
    return step;
  }

  private static Step lookup(HBaseLookup lookup) {
    return new Step(Kind.LOOKUP, "Look up in HBase table " + lookup.table().table())
        .with(
            "batched gets of: "
                + (lookup.table().columns().isEmpty()
                    ? "whether the row exists"
                    : list(lookup.table().columns())))
        .with(
            lookup
                .cache()
                .map(cache -> "caches " + cache.rows() + " rows for " + span(cache.ttl()))
                .orElse("no cache beyond the batch"));
  }

  private static Step hive(HiveOperator operator) {
    HiveRead read = operator.kept().read();
    return new Step(
            Kind.HIVE, (operator.inputs().isEmpty() ? "Read " : "Join with ") + read.describe())
        .with("keeps: " + typed(read.values()))
        .with("read again after " + span(read.refresh()));
  }

  private static Step state(Layout layout) {
    Step step = new Step(Kind.STATE, "Keep state for " + layout.name).with(layout.kind);
    return step.with("shuffles by key" + (layout.keys.isEmpty() ? "" : ": " + list(layout.keys)))
        .with("holds: " + list(layout.values));
  }

  private static String typed(StructType columns) {
    return list(
        Arrays.stream(columns.fields())
            .map(field -> field.name() + " " + field.dataType().catalogString())
            .collect(toList()));
  }

  private static String list(Collection<?> items) {
    return items.isEmpty() ? "none" : items.stream().map(Object::toString).collect(joining(", "));
  }

  private static String span(Duration duration) {
    return Descriptions.span(duration.toMillis() * 1000);
  }
}
