package dev.sluice.engine.plan;

import dev.sluice.core.AbsenceRule;
import dev.sluice.core.RowShape;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.formats.cdc.CaptureSettings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;

/**
 * Which of the sources' columns each of a plan's columns, and its filters, depend on. Immutable.
 */
final class Lineage {
  private final Set<Source> sources = new LinkedHashSet<>();
  private final Map<ExprId, Inputs> columns = new HashMap<>();
  private Inputs conditions = Inputs.NONE;

  private Lineage() {}

  static Lineage of(Source source) {
    Lineage lineage = new Lineage();
    lineage.sources.add(source);
    return lineage;
  }

  Set<Source> sources() {
    return sources;
  }

  /** The {@code cdc} source whose table these rows are, unless they are events. */
  Optional<Source> table() {
    return sources.stream().filter(source -> source.conf().isTable()).findFirst();
  }

  Inputs of(Expression expression) {
    Inputs inputs = expression.deterministic() ? Inputs.NONE : Inputs.PER_MESSAGE;
    for (Attribute attribute : Trees.collect(expression, Attribute.class)) {
      inputs = inputs.and(columns.getOrDefault(attribute.exprId(), Inputs.NONE));
    }
    return inputs;
  }

  Lineage with(List<? extends NamedExpression> named, List<Inputs> inputs) {
    Lineage lineage = and(this);
    for (int i = 0; i < named.size(); i++) {
      lineage.columns.put(named.get(i).exprId(), inputs.get(i));
    }
    return lineage;
  }

  List<Inputs> ofEach(List<? extends NamedExpression> named) {
    return named.stream().map(column -> of((Expression) column)).collect(Collectors.toList());
  }

  Lineage filteredBy(Expression condition) {
    Lineage lineage = and(this);
    lineage.conditions = conditions.and(of(condition));
    return lineage;
  }

  Lineage and(Lineage other) {
    Lineage both = new Lineage();
    for (Lineage part : Arrays.asList(this, other)) {
      both.sources.addAll(part.sources);
      both.columns.putAll(part.columns);
      both.conditions = both.conditions.and(part.conditions);
    }
    return both;
  }

  /** What a sink needs to know of rows with these columns. */
  RowShape shape(List<Attribute> output) {
    List<Inputs> inputs = ofEach(output);
    Map<Integer, AbsenceRule> rules = new HashMap<>();
    for (Source source : sources) {
      source
          .conf()
          .cdc()
          .ifPresent(
              cdc -> rules.put(source.index(), rule(source, inputs, CaptureSettings.remedy(cdc))));
    }
    BitSet keyColumns = new BitSet();
    for (int i = 0; i < inputs.size(); i++) {
      keyColumns.set(i, table().filter(inputs.get(i)::isWithinKey).isPresent());
    }
    return new RowShape(Expressions.schema(output), rules, table().isPresent() ? keyColumns : null);
  }

  private AbsenceRule rule(Source source, List<Inputs> inputs, String remedy) {
    String[] names = source.format().schema().fieldNames();
    BitSet deciding = source.conf().isTable() ? conditions.beyondKey(source) : new BitSet();
    if (source.conf().isTable() && conditions.isLookedUp()) {
      deciding.set(names.length);
    }
    return new AbsenceRule(
        Arrays.asList(names),
        inputs.stream().map(column -> column.beyondKey(source)).collect(Collectors.toList()),
        deciding,
        remedy);
  }
}
