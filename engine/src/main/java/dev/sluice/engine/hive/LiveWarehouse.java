package dev.sluice.engine.hive;

import dev.sluice.clients.HadoopFiles;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.catalyst.Seqs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** The tables of the metastore. */
public final class LiveWarehouse implements Warehouse {
  /** Where Spark and MapReduce write, having first deleted the files that they replace. */
  private static final String UNCOMMITTED = "_temporary";

  /** An older one is taken to be what a killed writer has left. */
  private static final Duration LONGEST_WRITE = Duration.ofHours(1);

  private final SparkSession spark;

  public LiveWarehouse(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  public Optional<Dataset<Row>> table(String name) {
    return SparkMetastore.describe(name).map(table -> read(name, table));
  }

  private Dataset<Row> read(String name, CatalogTable table) {
    storedTables(name, table).forEach(LiveWarehouse::refuseTransactional);
    return open(name);
  }

  private static void refuseTransactional(CatalogTable table) {
    if (table.properties().contains("transactional")
        && Boolean.parseBoolean(table.properties().apply("transactional"))) {
      throw new SluiceException(
          "The Hive table "
              + table.identifier().database().get()
              + "."
              + table.identifier().table()
              + " is transactional, and Spark would miss its changes. Copy it to a table that is not.");
    }
  }

  private Dataset<Row> open(String name) {
    try {
      SparkSession hive = HiveSession.beside(spark);
      // Spark would go on with the files that it listed last time.
      hive.sessionState().catalog().invalidateAllCachedTables();
      return HiveSession.within(hive, () -> hive.table("`" + name.replace(".", "`.`") + "`"));
    } catch (Exception e) {
      throw SparkMetastore.unanswered(name, e);
    }
  }

  /** The table itself, or those that a view reads. */
  private List<CatalogTable> storedTables(String name, CatalogTable table) {
    return table.viewText().isDefined()
        ? tablesOf(open(name).queryExecution().analyzed())
        : Collections.singletonList(table);
  }

  private static List<CatalogTable> tablesOf(LogicalPlan plan) {
    List<CatalogTable> tables = new ArrayList<>();
    if (plan instanceof HiveTableRelation) {
      tables.add(((HiveTableRelation) plan).tableMeta());
    } else if (plan instanceof LogicalRelation) {
      tables.addAll(Seqs.list(((LogicalRelation) plan).catalogTable().iterator()));
    }
    Seqs.list(plan.children()).forEach(child -> tables.addAll(tablesOf(child)));
    Seqs.list(plan.subqueries()).forEach(subquery -> tables.addAll(tablesOf(subquery)));
    return tables;
  }

  @Override
  public boolean isBeingWritten(String name) {
    return SparkMetastore.describe(name)
        .map(table -> storedTables(name, table))
        .orElse(Collections.emptyList())
        .stream()
        .map(SparkMetastore::location)
        .anyMatch(location -> location.isPresent() && hasWriter(name, location.get()));
  }

  private static boolean hasWriter(String name, URI location) {
    Path work = new Path(new Path(location), UNCOMMITTED);
    try {
      long began = HadoopFiles.of(work).getFileStatus(work).getModificationTime();
      return System.currentTimeMillis() - began < LONGEST_WRITE.toMillis();
    } catch (FileNotFoundException e) {
      return false;
    } catch (IOException e) {
      throw new OutageException("Cannot read the Hive table " + name, e);
    }
  }

  @Override
  public String whyMissing(String name) {
    return HiveSettings.nameMetastore()
        ? "the metastore has no such table."
        : "no metastore is configured. " + HiveSettings.REMEDY;
  }
}
