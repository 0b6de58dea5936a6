package dev.sluice.engine.hive;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/** What this JVM's settings say about Hive. Reading them loads none of it. */
public final class HiveSettings {
  static final String SITE_FILE = "hive-site.xml";

  /** How to get a metastore, for messages. */
  public static final String REMEDY =
      "Put hive-site.xml in Spark's conf directory (without SPARK_HOME, in HIVE_CONF_DIR), or pass --conf spark.hadoop.hive.metastore.uris=thrift://HOST:9083.";

  /** Where Hive keeps an embedded metastore unless it is told otherwise. */
  static final File EMBEDDED = new File("metastore_db");

  private static final String SHARED_PREFIXES = "spark.sql.hive.metastore.sharedPrefixes";

  private HiveSettings() {}

  /** Without this test, a mistyped table name would make Hive create a metastore on the spot. */
  public static boolean nameMetastore() {
    return hasSiteFile()
        || find("hive.metastore.uris").isPresent()
        || find("javax.jdo.option.ConnectionURL").isPresent()
        || EMBEDDED.isDirectory();
  }

  /** Whether the metastore may be one that others use. */
  static boolean nameSharedMetastore() {
    return hasSiteFile()
        || find("hive.metastore.uris").isPresent()
        || !find("javax.jdo.option.ConnectionURL").orElse("jdbc:derby:").startsWith("jdbc:derby:");
  }

  /**
   * Older Sparks load each Hive client apart, and Derby lets only one copy of it open a database.
   */
  static SparkConf shareDerby(SparkConf conf) {
    return conf.setIfMissing(
        SHARED_PREFIXES,
        "org.apache.derby,com.mysql.jdbc,org.postgresql,com.microsoft.sqlserver,oracle.jdbc");
  }

  private static boolean hasSiteFile() {
    return Thread.currentThread().getContextClassLoader().getResource(SITE_FILE) != null;
  }

  /** {@code spark-submit} hands its settings over as system properties. */
  private static Optional<String> find(String key) {
    return Stream.of("spark.hadoop.", "spark.", "")
        .map(prefix -> System.getProperty(prefix + key, ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
