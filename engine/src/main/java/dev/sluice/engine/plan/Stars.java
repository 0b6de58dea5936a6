package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRegex;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedStar;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import scala.Option;

/**
 * Keeps a source's {@code topic.*} columns and {@code processing_time} out of {@code select *}, by
 * turning the star into a pattern that matches every other name.
 */
final class Stars {
  private final Map<String, Source> sources;

  /** The sources are under their table names, in lower case. */
  Stars(Map<String, Source> sources) {
    this.sources = sources;
  }

  /** The name that a query reads this table by, in lower case and without {@code global_temp}. */
  static String nameOf(UnresolvedRelation relation) {
    return relation
        .tableName()
        .toLowerCase(Locale.ROOT)
        .replace("`", "")
        .replaceFirst("^global_temp\\.", "");
  }

  LogicalPlan narrow(LogicalPlan parsed) {
    return Trees.rewrite(parsed, node -> selects(node) ? narrowSelect((LogicalPlan) node) : node);
  }

  private static boolean selects(TreeNode<?> node) {
    return node instanceof Project || node instanceof Aggregate;
  }

  private LogicalPlan narrowSelect(LogicalPlan select) {
    Map<String, Source> visible = new HashMap<>();
    findSources(select.children().head(), visible);
    return visible.isEmpty() ? select : Trees.mapParts(select, part -> narrowStars(part, visible));
  }

  /**
   * The sources that a SELECT reads with no other SELECT in between, by the names it knows them by.
   */
  private void findSources(LogicalPlan node, Map<String, Source> visible) {
    LogicalPlan named = node instanceof SubqueryAlias ? ((SubqueryAlias) node).child() : node;
    if (named instanceof UnresolvedRelation) {
      String name = nameOf((UnresolvedRelation) named);
      Source source = sources.get(name);
      if (source != null) {
        visible.put(
            node instanceof SubqueryAlias
                ? ((SubqueryAlias) node).alias().toLowerCase(Locale.ROOT)
                : name,
            source);
      }
    } else if (!selects(node)) {
      Seqs.list(node.children()).forEach(child -> findSources(child, visible));
    }
  }

  private static TreeNode<?> narrowStars(TreeNode<?> node, Map<String, Source> visible) {
    if (!(node instanceof UnresolvedStar)) {
      boolean descend =
          node instanceof Expression
              && !node.toString().toLowerCase(Locale.ROOT).startsWith("'count(");
      return descend ? Trees.mapParts(node, part -> narrowStars(part, visible)) : node;
    }
    UnresolvedStar star = (UnresolvedStar) node;
    if (star.target().isEmpty()) {
      return pattern(visible.values().iterator().next(), Option.empty());
    }
    List<String> target = Seqs.list(star.target().get());
    String table = target.get(target.size() - 1);
    Source source = visible.get(table.toLowerCase(Locale.ROOT));
    return source == null ? star : pattern(source, Option.apply(table));
  }

  private static Expression pattern(Source source, Option<String> table) {
    String names =
        source.messageColumns().stream()
            .map(column -> Pattern.quote(column.columnName))
            .collect(Collectors.joining("|"));
    return new UnresolvedRegex("(?s)(?!(" + names + ")$).*", table, true);
  }
}
