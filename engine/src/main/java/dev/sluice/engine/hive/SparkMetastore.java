package dev.sluice.engine.hive;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Causes;
import dev.sluice.conf.ColumnConf;
import dev.sluice.conf.Metastore;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.StoredTable;
import dev.sluice.core.catalyst.Seqs;
import java.net.URI;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.jspecify.annotations.Nullable;

/**
 * The Hive metastore that Spark is configured for. It needs no Spark context, so a job can be read
 * before its master is chosen, and it loads none of Hive until it is first asked.
 */
public final class SparkMetastore implements Metastore {
  private static @Nullable ExternalCatalog catalog;

  @Override
  public Optional<StoredTable> table(String name) {
    try {
      return describe(Warehouse.qualified(name)).map(SparkMetastore::stored);
    } catch (OutageException e) {
      throw e.asFinal();
    }
  }

  /** Empty too if no metastore is configured. */
  static synchronized Optional<CatalogTable> describe(String qualified) {
    if (!qualified.matches("\\w+\\.\\w+") || !HiveSettings.nameMetastore()) {
      return Optional.empty();
    }
    if (catalog == null) {
      catalog = open();
    }
    String[] parts = qualified.split("\\.", 2);
    try {
      return catalog.tableExists(parts[0], parts[1])
          ? Optional.of(catalog.getTable(parts[0], parts[1]))
          : Optional.empty();
    } catch (Exception e) {
      throw unanswered(qualified, e);
    }
  }

  /** Hive's client wraps every kind of failure alike, so none can be told to be final. */
  static OutageException unanswered(String table, Exception failure) {
    String reason = Causes.describe(ExceptionUtils.getRootCause(failure));
    return new OutageException(
        "Cannot ask the Hive metastore for the table '" + table + "': " + reason, null);
  }

  private static ExternalCatalog open() {
    SparkConf conf = HiveSettings.shareDerby(new SparkConf());
    Configuration hadoop = SparkHadoopUtil.get().newConfiguration(conf);
    hadoop.addResource(HiveSettings.SITE_FILE);
    try {
      return Class.forName("org.apache.spark.sql.hive.HiveExternalCatalog")
          .asSubclass(ExternalCatalog.class)
          .getConstructor(SparkConf.class, Configuration.class)
          .newInstance(conf, hadoop);
    } catch (ReflectiveOperationException | NoClassDefFoundError e) {
      throw new SluiceException(
          "The job names a table that it does not declare, but this Spark was built without Hive and cannot ask the metastore for it. Declare the table, or use a Spark with Hive.",
          e);
    }
  }

  private static StoredTable stored(CatalogTable table) {
    Map<String, String> properties = new LinkedHashMap<>();
    Seqs.list(table.properties()).forEach(pair -> properties.put(pair._1(), pair._2()));
    return new StoredTable(
        table.identifier().table(),
        Arrays.stream(table.schema().fields())
            .map(field -> new ColumnConf(field.name(), field.dataType().catalogString()))
            .collect(toList()),
        properties,
        location(table).map(uri -> new Path(uri).toString()));
  }

  /** A view has none. */
  static Optional<URI> location(CatalogTable table) {
    return Seqs.list(table.storage().locationUri().iterator()).stream().findFirst();
  }
}
