package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.alias;
import static dev.sluice.core.catalyst.Expressions.integer;
import static dev.sluice.core.catalyst.Expressions.output;

import dev.sluice.conf.SettingException;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.core.Origins;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.DataTypes;

/**
 * Threads the hidden columns through one pipeline's optimised plan, and cuts it where our operators
 * take over. Working after the optimiser means that views, CTEs and DISTINCT are gone already, and
 * that the hidden columns cannot change what the SQL means.
 */
final class Compiler {
  static final List<String> SHUFFLES =
      Arrays.asList("Repartition", "RepartitionByExpression", "RebalancePartitions");
  private static final List<String> KEEP_ROWS_WHOLE =
      Arrays.asList(
          "Sort", "GlobalLimit", "LocalLimit", "Offset", "Window", "WindowGroupLimit", "Sample");

  private final Context context;
  private final Leaves leaves;
  private final Meaning meaning;
  private final LogicalPlan root;

  Compiler(Context context, Leaves leaves, Meaning meaning, LogicalPlan root) {
    this.context = context;
    this.leaves = leaves;
    this.meaning = meaning;
    this.root = context.hiveReads().inSubqueries(root);
  }

  /** The query's columns, and then the hidden ones. */
  Flow compile() {
    return exactly(root);
  }

  static void refuseTables(LogicalPlan fixed) {
    for (HBaseTable table : Placeholder.subjects(fixed, HBaseTable.class)) {
      throw LookupJoin.misuse(table);
    }
  }

  /** Adds hidden columns to rows that come from no one record. */
  static Flow withoutPositions(LogicalPlan plan, Lineage lineage) {
    Literal unknown = new Literal(-1L, DataTypes.LongType);
    List<Expression> values =
        Arrays.asList(
            integer(Origins.NONE),
            unknown,
            integer(0),
            unknown,
            integer(Operation.EVENT.code()),
            Expressions.nullOf(DataTypes.BinaryType),
            new Literal(Long.MIN_VALUE, DataTypes.LongType),
            Expressions.nullOf(DataTypes.BinaryType));
    List<Alias> hidden = new ArrayList<>();
    values.forEach(
        value -> hidden.add(alias(value, HiddenColumns.SCHEMA.apply(hidden.size()).name())));
    return new Flow(
        Expressions.append(plan, hidden),
        hidden.stream().map(Alias::toAttribute).collect(Collectors.toList()),
        lineage,
        Flow.Order.NONE);
  }

  private Flow exactly(LogicalPlan node) {
    return compile(node).project(output(node));
  }

  private Flow compile(LogicalPlan node) {
    Optional<Flow> leaf = leaves.flow(node);
    if (leaf.isPresent()) {
      return leaf.get();
    }
    if (node instanceof Join) {
      return new JoinCompiler(context, meaning, (Join) node).compile(root, this::compile);
    }
    if (node instanceof Union) {
      return union(node);
    }
    if (node.children().size() != 1 || !Leaves.readsStream(node.children().head())) {
      refuseTables(node);
      throw new SettingException(
          "sql", "The query reads its stream only in a subquery. Put the stream in FROM.");
    }
    Flow input = compile(node.children().head());
    return above(withSubqueries(node, input), input);
  }

  private Flow above(LogicalPlan node, Flow input) {
    if (node instanceof Project) {
      return input.project(Seqs.list(((Project) node).projectList()));
    }
    if (node instanceof Filter) {
      return input.filter(((Filter) node).condition());
    }
    if (node instanceof Generate) {
      return generate((Generate) node, input);
    }
    LogicalPlan over = node.withNewChildren(Seqs.of(Collections.singletonList(input.plan())));
    if (SHUFFLES.contains(node.nodeName()) || (node instanceof Sort && !((Sort) node).global())) {
      return input.through(over, Flow.Order.SHUFFLED);
    }
    if (!meaning.seesWholeWindows(node)) {
      meaning.requireBatchScope(Meaning.nameOf(node), input);
    }
    return KEEP_ROWS_WHOLE.contains(node.nodeName())
        ? input.through(over, Flow.Order.PER_BATCH)
        : withoutPositions(over, input.lineage());
  }

  private Flow generate(Generate node, Flow input) {
    Meaning.requireEvents("A generator such as explode()", input);
    // The node names by their places the columns that it does not pass on.
    List<Attribute> below = output(input.plan());
    List<Integer> dropped = new ArrayList<>();
    for (Attribute column : input.columns()) {
      if (!node.outputSet().contains(column)) {
        dropped.add(below.indexOf(column));
      }
    }
    LogicalPlan over =
        Trees.withArgument(
            Trees.withArgument(node, node.productArity() - 1, input.plan()), 1, Seqs.of(dropped));
    List<Attribute> generated = Seqs.list(node.generatorOutput());
    return input
        .through(over, input.order())
        .knowing(
            generated,
            Collections.nCopies(
                generated.size(), input.lineage().of((Expression) node.generator())));
  }

  private Flow union(LogicalPlan node) {
    List<LogicalPlan> children = Seqs.list(node.children());
    Flow first =
        exactly(
            children.stream()
                .filter(Leaves::readsStream)
                .findFirst()
                .orElseThrow(IllegalStateException::new));
    List<LogicalPlan> plans = new ArrayList<>();
    List<Inputs> inputs = new ArrayList<>(Collections.nCopies(node.output().size(), Inputs.NONE));
    Lineage lineage = first.lineage();
    Flow.Order order = Flow.Order.SHUFFLED;
    for (LogicalPlan child : children) {
      Flow branch = branch(child, first).asBranch(plans.size(), children.size());
      List<Inputs> own = branch.lineage().ofEach(output(child));
      for (int i = 0; i < own.size(); i++) {
        inputs.set(i, inputs.get(i).and(own.get(i)));
      }
      plans.add(branch.plan());
      lineage = lineage.and(branch.lineage());
      order = order.atLeast(branch.order());
    }
    LogicalPlan union = node.withNewChildren(Seqs.of(plans));
    List<Attribute> all = output(union);
    return new Flow(
        union, all.subList(inputs.size(), all.size()), lineage.with(output(node), inputs), order);
  }

  private Flow branch(LogicalPlan child, Flow stream) {
    if (Leaves.readsStream(child)) {
      Flow branch = exactly(child);
      Meaning.requireEvents("UNION", branch);
      return branch;
    }
    refuseTables(child);
    meaning.requireBatchScope("A UNION with fixed rows", stream);
    return withoutPositions(context.hiveReads().rows(child), stream.lineage());
  }

  /** The node with the streams in its subqueries compiled too. */
  private LogicalPlan withSubqueries(LogicalPlan node, Flow input) {
    return Trees.mapParts(
        node,
        part ->
            part instanceof Expression
                ? Trees.rewrite(part, expression -> subquery(expression, input))
                : part);
  }

  private TreeNode<?> subquery(TreeNode<?> expression, Flow input) {
    if (expression instanceof MonotonicallyIncreasingID) {
      meaning.requireBatchScope("monotonically_increasing_id()", input);
    }
    if (!(expression instanceof SubqueryExpression)) {
      return expression;
    }
    SubqueryExpression subquery = (SubqueryExpression) expression;
    LogicalPlan plan = subquery.plan();
    if (!Leaves.readsStream(plan)) {
      refuseTables(plan);
      return expression;
    }
    meaning.requireBatchScope("A subquery on a stream", input);
    return subquery.withNewPlan(Expressions.project(output(plan), compile(plan).plan()));
  }
}
