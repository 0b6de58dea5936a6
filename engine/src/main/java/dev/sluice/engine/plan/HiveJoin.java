package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.TRUE;
import static dev.sluice.core.catalyst.Expressions.alias;
import static dev.sluice.core.catalyst.Expressions.allOf;
import static dev.sluice.core.catalyst.Expressions.bind;
import static dev.sluice.core.catalyst.Expressions.output;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.joins.hive.HiveOperator;
import dev.sluice.joins.hive.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;

/** Turns one SQL join with Hive tables into a probe of their kept rows, and a filter. */
final class HiveJoin {
  private final Context context;
  private final LogicalPlan side;
  private final Expression condition;
  private final Attribute found = Expressions.attribute("found", DataTypes.BooleanType);

  private final List<Expression> streamKey = new ArrayList<>();
  private final List<Expression> sideKey = new ArrayList<>();
  private final List<Expression> sideFilters = new ArrayList<>();
  private final List<Expression> rest = new ArrayList<>();
  private final List<Alias> subqueries = new ArrayList<>();

  HiveJoin(Context context, LogicalPlan side, Expression condition) {
    this.context = context;
    this.side = side;
    this.condition = condition;
    Expressions.conjuncts(
            Trees.rewrite(
                condition,
                node -> node instanceof SubqueryExpression ? asColumn((Expression) node) : node))
        .forEach(this::sort);
    if (sideFilters.isEmpty()) {
      // A row that is on its way out has a null key, which must find nothing.
      streamKey.add(TRUE);
      sideKey.add(TRUE);
    }
  }

  /** An inner or outer join. {@code wanted} are the side's columns that the plan above reads. */
  Flow join(Flow stream, LookupJoin.Keeps keeps, List<Attribute> wanted) {
    Probe.Several several =
        stream.lineage().table().isPresent() ? Probe.Several.REFUSE : Probe.Several.TAKE_ALL;
    Flow joined = probe(stream, wanted, several);
    return (keeps == LookupJoin.Keeps.ALL ? joined : joined.filter(new IsNotNull(found)))
        .project(Flow.concat(stream.columns(), wanted));
  }

  /** A semi join, or an anti join. */
  Flow filter(Flow stream, LookupJoin.Keeps keeps) {
    if (keeps == LookupJoin.Keeps.UNMATCHED && isNotIn()) {
      return notIn(stream, (EqualTo) ((Or) condition).left());
    }
    return probe(stream, Collections.emptyList(), Probe.Several.TAKE_ONE)
        .filter(keeps == LookupJoin.Keeps.MATCHED ? new IsNotNull(found) : new IsNull(found))
        .project(stream.columns());
  }

  /** Adds the column that says whether a row has a match. */
  Flow mark(Flow stream, Attribute exists) {
    List<NamedExpression> columns = new ArrayList<>(stream.columns());
    columns.add(Expressions.as(new IsNotNull(found), exists));
    return probe(stream, Collections.emptyList(), Probe.Several.TAKE_ONE).project(columns);
  }

  /** Spark writes NOT IN as {@code a = b OR isnull(a = b)}, which has no key to look up. */
  private boolean isNotIn() {
    if (!(condition instanceof Or) || !(((Or) condition).left() instanceof EqualTo)) {
      return false;
    }
    EqualTo equality = (EqualTo) ((Or) condition).left();
    return ((Or) condition).right().semanticEquals(new IsNull(equality))
        && pairs(equality.left(), equality.right());
  }

  private Flow notIn(Flow stream, EqualTo equality) {
    Alias hasNull = alias(new IsNull(equality.right()), "has null");
    LogicalPlan kinds = new Distinct(Expressions.project(Collections.singletonList(hasNull), side));
    Flow unequal = new HiveJoin(context, side, equality).filter(stream, LookupJoin.Keeps.UNMATCHED);
    return new HiveJoin(context, kinds, new Or(new IsNull(equality.left()), hasNull.toAttribute()))
        .filter(unequal, LookupJoin.Keeps.UNMATCHED);
  }

  private Flow probe(Flow stream, List<Attribute> wanted, Probe.Several several) {
    Flow input =
        subqueries.isEmpty() ? stream : stream.project(Flow.concat(stream.columns(), subqueries));
    List<Attribute> before = Flow.concat(input.columns(), input.hidden());
    List<Attribute> added = output(side);
    added.removeIf(
        column -> !wanted.contains(column) && !allOf(rest).references().contains(column));
    HiveQuery query =
        new HiveQuery(
            new Filter(allOf(sideFilters), side),
            sideKey,
            Flow.<Expression>concat(added, Collections.singletonList(TRUE)));
    added.replaceAll(column -> column.withNullability(true));
    added.add(found);
    List<Attribute> after = Flow.concat(before, added);
    List<Expression> key = new ArrayList<>();
    streamKey.forEach(part -> key.add(bind(input.unlessRemoved(part), before)));
    Probe probe =
        new Probe(
            Expressions.schema(before),
            query,
            key,
            rest.isEmpty() ? null : bind(allOf(rest), after),
            several);
    HiveOperator operator =
        HiveOperator.join(input.operator(context.spark()), context.hiveReads().keep(query), probe);
    Inputs inputs = input.lineage().of(condition).and(Inputs.LOOKED_UP);
    return input
        .through(Query.leaf(context.spark(), operator, after), input.order())
        .knowing(added, Collections.nCopies(added.size(), inputs));
  }

  /** Makes one of the conditions a part of the key if it can be. */
  private void sort(Expression part) {
    if (part instanceof EqualTo || part instanceof EqualNullSafe) {
      BinaryComparison equality = (BinaryComparison) part;
      boolean streamFirst = pairs(equality.left(), equality.right());
      if (streamFirst || pairs(equality.right(), equality.left())) {
        Expression theirs = streamFirst ? equality.right() : equality.left();
        streamKey.add(streamFirst ? equality.left() : equality.right());
        sideKey.add(theirs);
        if (part instanceof EqualTo) {
          sideFilters.add(new IsNotNull(theirs));
        }
        return;
      }
    }
    if (!part.equals(TRUE)) {
      rest.add(part);
    }
  }

  private boolean pairs(Expression ofStream, Expression ofSide) {
    return !ofSide.references().isEmpty()
        && ofSide.references().subsetOf(side.outputSet())
        && ofStream.references().intersect(side.outputSet()).isEmpty();
  }

  /** Only Spark can run a subquery, so its value comes with the stream's rows. */
  private Expression asColumn(Expression subquery) {
    if (!(subquery instanceof ScalarSubquery)
        || !subquery.children().isEmpty()
        || Leaves.readsStream(((ScalarSubquery) subquery).plan())) {
      throw new SettingException(
          "sql", "This subquery cannot be a part of a join with a Hive table. Move it to WHERE.");
    }
    Alias column = alias(subquery, "subquery");
    subqueries.add(column);
    return column.toAttribute();
  }
}
