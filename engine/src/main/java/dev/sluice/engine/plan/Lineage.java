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
  private boolean filtered;
  private Optional<KeyedTable> table = Optional.empty();

  private Lineage() {}

  static Lineage of(Source source) {
    Lineage lineage = new Lineage();
    lineage.sources.add(source);
    lineage.table = source.conf().isTable() ? Optional.of(source) : Optional.empty();
    return lineage;
  }

  /** For rows that an operator makes from these: the changes to this table, or with none events. */
  Lineage restarted(Optional<KeyedTable> result) {
    Lineage lineage = new Lineage();
    lineage.sources.addAll(sources);
    lineage.table = result;
    return lineage;
  }

  /** Whether a filter can take a table's row out of the result. */
  boolean isFiltered() {
    return filtered;
  }

  Set<Source> sources() {
    return sources;
  }

  /** The table whose changes these rows are, unless they are events. */
  Optional<KeyedTable> table() {
    return table;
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
    lineage.filtered = true;
    return lineage;
  }

  Lineage and(Lineage other) {
    Lineage both = new Lineage();
    for (Lineage part : Arrays.asList(this, other)) {
      both.sources.addAll(part.sources);
      both.columns.putAll(part.columns);
      both.conditions = both.conditions.and(part.conditions);
      both.filtered |= part.filtered;
      both.table = both.table.isPresent() ? both.table : part.table;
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
