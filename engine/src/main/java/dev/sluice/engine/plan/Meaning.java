package dev.sluice.engine.plan;

import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Trees;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Refuses SQL whose result would depend on where batches are cut, or that a table's changes defeat.
 */
final class Meaning {
  private final PipelineConf.Scope scope;

  private final boolean staysWithinWindows;

  Meaning(PipelineConf.Scope scope, LogicalPlan analysed) {
    this.scope = scope;
    List<LogicalPlan> spanning = Trees.collect(analysed, LogicalPlan.class);
    spanning.removeIf(
        node -> !node.nodeName().matches("Window|Aggregate") || !Leaves.readsStream(node));
    this.staysWithinWindows =
        !spanning.isEmpty() && spanning.stream().allMatch(Timing::isWithinWindows);
  }

  /**
   * A window's rows all come in the batch that closes it, so they can be ranked or grouped there.
   */
  boolean seesWholeWindows(LogicalPlan node) {
    return staysWithinWindows
        && node.nodeName().matches("Window|WindowGroupLimit|Aggregate|Expand");
  }

  /** How a user would name what made this node. */
  static String nameOf(LogicalPlan node) {
    switch (node.nodeName()) {
      case "Expand":
        return "GROUP BY with ROLLUP, CUBE or GROUPING SETS";
      case "Aggregate":
        return "GROUP BY, DISTINCT or an aggregate function";
      case "Window":
      case "WindowGroupLimit":
        return "OVER, unless it is partitioned by a closed window,";
      case "GlobalLimit":
      case "LocalLimit":
      case "Offset":
        return "LIMIT";
      case "Sort":
        return "ORDER BY";
      case "Sample":
        return "TABLESAMPLE";
      default:
        return node.nodeName();
    }
  }

  void requireBatchScope(String what, Flow input) {
    requireEvents(what, input);
    if (scope != PipelineConf.Scope.BATCH) {
      throw new SettingException(
          "sql",
          String.format(
              "%s would see one batch at a time, so its result would depend on where batches are cut. If that is what you want, add \"scope\": \"batch\" to this pipeline.",
              what));
    }
  }

  static void requireEvents(String what, Flow input) {
    Optional<KeyedTable> table = input.lineage().table();
    if (table.isPresent()) {
      throw new SettingException(
          "sql",
          String.format(
              "%s cannot follow the updates and deletes of %s. %s",
              what, table.get().describe(), table.get().remedy()));
    }
  }
}
