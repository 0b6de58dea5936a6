package dev.sluice.engine.plan;

import dev.sluice.conf.HiveTableConf;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.engine.hive.HiveSettings;
import dev.sluice.engine.hive.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds in Hive the tables that a job's SQL names and the job does not define. */
final class HiveNames {
  private static final Logger LOG = LoggerFactory.getLogger(HiveNames.class);

  private final SparkSession spark;
  private final Warehouse warehouse;
  private final List<HiveTableConf> declared;
  private final Map<String, Optional<HiveTable>> found = new HashMap<>();
  private boolean mayLackMetastore;

  HiveNames(SparkSession spark, Warehouse warehouse, List<HiveTableConf> declared) {
    this.spark = spark;
    this.warehouse = warehouse;
    this.declared = declared;
  }

  /** For a check, which then leaves out the queries that read Hive. */
  void allowNoMetastore() {
    mayLackMetastore = !HiveSettings.nameMetastore();
  }

  /** The query with its Hive tables in place, or empty if it cannot be checked. */
  Optional<LogicalPlan> resolve(String pipeline, LogicalPlan parsed) {
    Set<String> names =
        Trees.collect(Ctes.inline(parsed), UnresolvedRelation.class).stream()
            .map(Stars::nameOf)
            .filter(name -> spark.sessionState().catalog().getTempView(name).isEmpty())
            .collect(Collectors.toSet());
    for (String name : names) {
      if (!table(name).isPresent() && isMeantForHive(name)) {
        if (!mayLackMetastore) {
          throw new SettingException(
              "sql",
              "Cannot find the Hive table " + qualified(name) + ": " + warehouse.whyMissing(name));
        }
        LOG.warn(
            "Only the syntax of '{}' and of what reads it is checked: it reads the Hive table {}, and no metastore is configured",
            pipeline,
            name);
        return Optional.empty();
      }
    }
    if (names.isEmpty()) {
      return Optional.of(parsed);
    }
    // Inlined, since a WITH clause may hide a table's name in one place and not in another.
    return Optional.of(
        Trees.rewrite(
            Ctes.inline(parsed),
            node ->
                node instanceof UnresolvedRelation
                        && names.contains(Stars.nameOf((UnresolvedRelation) node))
                    ? table(Stars.nameOf((UnresolvedRelation) node))
                        .map(HiveTable::leaf)
                        .orElse((LogicalPlan) node)
                    : node));
  }

  /** Any other name that is not found is more likely a slip, which Spark reports. */
  private boolean isMeantForHive(String name) {
    return name.matches("(spark_catalog\\.)?\\w+\\.\\w+") || declaration(name).isPresent();
  }

  private Optional<HiveTable> table(String name) {
    return found.computeIfAbsent(qualified(name), this::open);
  }

  private Optional<HiveTable> open(String name) {
    try {
      return warehouse
          .table(name)
          .map(rows ->
              new HiveTable(
                  spark,
                  warehouse,
                  name,
                  rows.schema(),
                  declaration(name)
                      .map(HiveTableConf::refresh)
                      .orElse(HiveTableConf.DEFAULT_REFRESH)));
    } catch (OutageException e) {
      throw e.asFinal();
    }
  }

  private String qualified(String name) {
    return Warehouse.qualified(declaration(name).map(HiveTableConf::name).orElse(name));
  }

  /** A declared table may go by its own name, without its database. */
  private Optional<HiveTableConf> declaration(String name) {
    String ending = "." + (name.contains(".") ? Warehouse.qualified(name) : name);
    return declared.stream()
        .filter(conf -> ("." + Warehouse.qualified(conf.name())).endsWith(ending))
        .findFirst();
  }
}
