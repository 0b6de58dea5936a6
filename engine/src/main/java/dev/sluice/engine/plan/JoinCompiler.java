package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.output;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Compiles one join, by what is on its other side: HBase, Hive, fixed rows, or a stream. */
final class JoinCompiler {
  private final Context context;
  private final Meaning meaning;
  private final Join join;
  private final String type;
  private final boolean streamIsLeft;
  private final LogicalPlan other;

  JoinCompiler(Context context, Meaning meaning, Join join) {
    this.context = context;
    this.meaning = meaning;
    this.join = join;
    this.type = join.joinType() instanceof ExistenceJoin ? "EXISTS" : join.joinType().sql();
    this.streamIsLeft =
        Leaves.readsStream(join.left())
            && !(type.equals("RIGHT OUTER") && Leaves.readsStream(join.right()));
    this.other = streamIsLeft ? join.right() : join.left();
  }

  Flow compile(LogicalPlan root, Function<LogicalPlan, Flow> compiler) {
    Flow stream = compiler.apply(streamIsLeft ? join.left() : join.right());
    Optional<TableSide> table = TableSide.of(other);
    if (table.isPresent()) {
      return lookUp(root, stream, table.get());
    }
    if (Leaves.readsStream(other)) {
      Flow second = compiler.apply(other);
      Meaning.requireEvents("A join of two streams", second);
      return perBatch(
          "A join of two streams", stream, second.project(output(other)).plan(), second.lineage());
    }
    Compiler.refuseTables(other);
    if (!keeps().isPresent() && !(streamIsLeft && type.equals("EXISTS"))) {
      return perBatch(
          "A " + type + " join that keeps the rows of a fixed table",
          stream,
          context.hiveReads().rows(other),
          stream.lineage());
    }
    return HiveTable.isReadBy(other) ? withHive(root, stream) : withFixedRows(stream);
  }

  /**
   * Empty when rows of the other side come out for want of a match, which no one batch can tell.
   */
  private Optional<LookupJoin.Keeps> keeps() {
    if (type.equals("INNER")
        || type.equals("CROSS")
        || (streamIsLeft && type.equals("LEFT SEMI"))) {
      return Optional.of(LookupJoin.Keeps.MATCHED);
    }
    if (type.equals(streamIsLeft ? "LEFT OUTER" : "RIGHT OUTER")) {
      return Optional.of(LookupJoin.Keeps.ALL);
    }
    return streamIsLeft && type.equals("LEFT ANTI")
        ? Optional.of(LookupJoin.Keeps.UNMATCHED)
        : Optional.empty();
  }

  /** The other side's columns that the plan above the join reads. */
  @SuppressWarnings("ReferenceEquality") // Equal nodes may stand elsewhere in the plan.
  private List<Attribute> wanted(LogicalPlan root) {
    List<LogicalPlan> own = Trees.collect(other, LogicalPlan.class);
    own.add(join);
    Set<ExprId> used = Uses.in(root, node -> own.stream().noneMatch(mine -> mine == node));
    List<Attribute> wanted = output(other);
    wanted.removeIf(
        column -> !used.contains(column.exprId()) || !join.outputSet().contains(column));
    return wanted;
  }

  private Flow lookUp(LogicalPlan root, Flow stream, TableSide table) {
    LookupJoin.Keeps keeps = keeps().orElseThrow(() -> LookupJoin.misuse(table.table()));
    return new LookupJoin(context, table, condition()).apply(stream, keeps, wanted(root));
  }

  private Flow withHive(LogicalPlan root, Flow stream) {
    HiveJoin hive = new HiveJoin(context, other, condition());
    if (type.equals("EXISTS")) {
      return hive.mark(stream, ((ExistenceJoin) join.joinType()).exists());
    }
    LookupJoin.Keeps keeps = keeps().orElseThrow(IllegalStateException::new);
    return type.matches("LEFT (SEMI|ANTI)")
        ? hive.filter(stream, keeps)
        : hive.join(stream, keeps, wanted(root));
  }

  private Flow withFixedRows(Flow stream) {
    Meaning.requireEvents("A join with fixed rows", stream);
    List<Attribute> added = output(join);
    added.removeIf(stream.plan().outputSet()::contains);
    return stream
        .through(joined(stream, other), Flow.Order.SHUFFLED)
        .knowing(added, Collections.nCopies(added.size(), stream.lineage().of(condition())));
  }

  private Flow perBatch(String what, Flow stream, LogicalPlan second, Lineage secondLineage) {
    meaning.requireBatchScope(what, stream);
    LogicalPlan plan = joined(stream, second);
    Lineage lineage = stream.lineage().and(secondLineage);
    return keeps().isPresent()
        ? new Flow(plan, stream.hidden(), lineage, stream.order().atLeast(Flow.Order.PER_BATCH))
        : Compiler.withoutPositions(Expressions.project(output(join), plan), lineage);
  }

  private LogicalPlan joined(Flow stream, LogicalPlan second) {
    return join.withNewChildren(
        Seqs.of(
            streamIsLeft
                ? Arrays.asList(stream.plan(), second)
                : Arrays.asList(second, stream.plan())));
  }

  private Expression condition() {
    return join.condition().isDefined() ? join.condition().get() : Expressions.TRUE;
  }
}
