package dev.sluice.engine.plan;

import dev.sluice.conf.FunctionConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.udf.Functions;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Gives the built-in functions and the job's own their names in SQL. */
final class DeclaredFunctions {
  private final Set<String> broken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  DeclaredFunctions(Context context, Problems problems) {
    Functions.registerBuiltIns(context.spark());
    for (FunctionConf conf : context.job().functions()) {
      try {
        Functions.register(context.spark(), conf);
      } catch (SettingException e) {
        problems.add(conf.place(e.key()), String.valueOf(e.getMessage()));
        broken.add(conf.name());
      }
    }
  }

  /** Whether the query calls a function whose mistake has been reported already. */
  boolean spoil(LogicalPlan parsed) {
    return Trees.collect(parsed, UnresolvedFunction.class).stream()
        .anyMatch(call -> broken.contains(call.prettyName()));
  }
}
