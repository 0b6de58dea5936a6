package dev.sluice.engine.plan;

import dev.sluice.conf.SettingException;
import dev.sluice.conf.SinkConf;
import dev.sluice.core.BadRecords;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;

/** What holds for sinks of every type. */
final class SinkRules {
  private SinkRules() {}

  /** A delete brings only the primary key, and must find what earlier changes to its row wrote. */
  static void requireWholeKey(Flow flow, Attribute column, String setting) {
    Optional<KeyedTable> table = flow.lineage().table();
    if (table.isPresent() && !flow.lineage().of(column).isWholeKey(table.get())) {
      throw new SettingException(
          setting,
          String.format(
              "The %s '%s' must be made from the whole key of %s (%s) and from nothing else, or a delete could not find its row. Use the key's columns, or give the job a \"state\": {\"path\": ...} to remember each row's key in.",
              setting,
              column.name(),
              table.get().describe(),
              String.join(", ", table.get().keyNames())));
    }
  }

  static BadRecords.Policy onError(Context context, SinkConf sink, Flow flow) {
    return context.onError(
        sink.onError(),
        "write a row to '" + sink.dest() + "'",
        flow.lineage().sources().iterator().next());
  }
}
