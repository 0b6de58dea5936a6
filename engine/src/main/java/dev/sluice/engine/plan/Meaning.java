package dev.sluice.engine.plan;

import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Refuses SQL whose result would depend on where batches are cut, or that a table's changes defeat.
 */
final class Meaning {
  private final PipelineConf.Scope scope;

  Meaning(PipelineConf.Scope scope) {
    this.scope = scope;
  }

  /** How a user would name what made this node. */
  static String nameOf(LogicalPlan node) {
    switch (node.nodeName()) {
      case "Aggregate":
      case "Expand":
        return "GROUP BY, DISTINCT or an aggregate function";
      case "Window":
      case "WindowGroupLimit":
        return "OVER";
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

  void requireEvents(String what, Flow input) {
    Optional<Source> table = input.lineage().table();
    if (table.isPresent()) {
      throw new SettingException(
          "sql",
          String.format(
              "%s cannot follow the updates and deletes of the cdc table '%s'. To work on the changes themselves, give the source \"changes\": \"events\".",
              what, table.get().conf().table()));
    }
  }
}
