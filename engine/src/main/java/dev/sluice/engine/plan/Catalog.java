package dev.sluice.engine.plan;

import dev.sluice.conf.Names;
import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SourceConf;
import dev.sluice.conf.TableConf;
import dev.sluice.core.SourceFormat;
import dev.sluice.core.catalyst.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.functions;

/** Gives a job's sources, tables and pipelines their names in SQL, and analyses the pipelines. */
final class Catalog {
  private static final Pattern STATEMENTS =
      Pattern.compile("InsertInto.*|.*Statement|.*ExecuteImmediate.*|CompoundBody|Call");

  private final Context context;
  private final SparkSession spark;
  private final Problems problems;
  private final DeclaredFunctions declared;
  private final Map<String, Source> sources = new HashMap<>();
  private final List<HBaseTable> tables = new ArrayList<>();
  private final List<Pipeline> pipelines = new ArrayList<>();

  Catalog(Context context, Function<SourceConf, SourceFormat> formats, Problems problems) {
    this.context = context;
    this.spark = context.spark();
    this.problems = problems;
    this.declared = new DeclaredFunctions(context, problems);
    List<SourceConf> confs = context.job().sources();
    for (SourceConf conf : confs) {
      declare(
          conf.table(),
          problems.attempt(
              conf::place,
              line -> conf.place("computed"),
              () -> source(new Source(confs.indexOf(conf), conf, formats.apply(conf)))));
    }
    for (TableConf conf : context.job().tables()) {
      declare(conf.name(), problems.attempt(conf::place, () -> table(conf)));
    }
    for (PipelineConf conf : context.job().pipelines()) {
      Optional<Dataset<Row>> result =
          problems
              .attempt(conf::place, conf::sqlPlace, () -> pipeline(conf))
              .flatMap(Function.identity());
      conf.tempTable().ifPresent(name -> declare(name, result));
    }
  }

  List<Pipeline> pipelines() {
    return pipelines;
  }

  /** The declared table with this name, in SQL or else in HBase. */
  Optional<HBaseTable> table(String name) {
    Optional<HBaseTable> byName =
        tables.stream().filter(table -> table.conf().name().equalsIgnoreCase(name)).findFirst();
    return byName.isPresent()
        ? byName
        : tables.stream().filter(table -> table.conf().table().equals(name)).findFirst();
  }

  private void declare(String name, Optional<Dataset<Row>> rows) {
    if (rows.isPresent()) {
      rows.get().createOrReplaceTempView(Names.quote(name));
      rows.get().createOrReplaceGlobalTempView(Names.quote(name));
    } else {
      problems.spoil(name);
    }
  }

  private Dataset<Row> source(Source source) {
    Dataset<Row> rows = new Placeholder(spark, source.schema(), source).dataset();
    for (Map.Entry<String, String> computed : source.conf().computed().entrySet()) {
      rows = rows.withColumn(computed.getKey(), functions.expr(computed.getValue()));
    }
    sources.put(source.conf().table().toLowerCase(Locale.ROOT), source);
    return Stamping.declare(context, source, rows);
  }

  private Dataset<Row> table(TableConf conf) {
    HBaseTable table = new HBaseTable(conf, context.job().timeZone());
    tables.add(table);
    return new Placeholder(spark, table.schema(), table).dataset();
  }

  /** What later pipelines read, or empty if this one reads a table that has a mistake. */
  private Optional<Dataset<Row>> pipeline(PipelineConf conf) {
    LogicalPlan parsed = parse(conf.sql());
    Set<String> reads =
        Trees.collect(parsed, UnresolvedRelation.class).stream()
            .map(Stars::nameOf)
            .collect(Collectors.toSet());
    if (problems.spoils(reads) || declared.spoil(parsed)) {
      return Optional.empty();
    }
    Optional<LogicalPlan> resolved =
        context.hiveNames().resolve(conf.name(), new Stars(sources).narrow(parsed));
    if (!resolved.isPresent()) {
      return Optional.empty();
    }
    Dataset<Row> rows = new StateCuts(context, conf).analyse(resolved.get());
    Pipeline pipeline = new Pipeline(conf, rows.queryExecution().analyzed(), reads, parsed);
    pipelines.add(pipeline);
    return Optional.of(
        pipeline.isView()
            ? rows
            : new Placeholder(spark, rows.schema().asNullable(), pipeline).dataset());
  }

  private LogicalPlan parse(String sql) {
    LogicalPlan parsed;
    try {
      parsed = spark.sessionState().sqlParser().parsePlan(sql.replaceFirst("[;\\s]+$", ""));
    } catch (ParseException e) {
      return ExceptionUtils.rethrow(e);
    }
    // Spark would run a command as soon as it is analysed.
    if (Trees.collect(parsed, LogicalPlan.class).stream()
        .anyMatch(
            node -> node instanceof Command || STATEMENTS.matcher(node.nodeName()).matches())) {
      throw new SettingException(
          "sql",
          "A pipeline's SQL must be a query. Write a SELECT, and name its destinations in \"sinks\".");
    }
    return parsed;
  }
}
