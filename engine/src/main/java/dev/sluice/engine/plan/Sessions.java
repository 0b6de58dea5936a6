package dev.sluice.engine.plan;

import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;
import java.nio.file.Paths;
import java.util.TimeZone;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.SparkSession;

/** Spark sessions with the settings that Sluice's results depend on. */
public final class Sessions {
  private static final String EXCLUDED_RULES = "spark.sql.optimizer.excludedRules";
  private static final String MERGE_SUBQUERIES =
      "org.apache.spark.sql.catalyst.optimizer.MergeScalarSubqueries,org.apache.spark.sql.catalyst.optimizer.MergeSubplans";

  private Sessions() {}

  /** A session of the job's own, on this JVM's one Spark context. */
  public static SparkSession open(Job job) {
    return open(job, new SparkConf().setIfMissing("spark.master", "local[*]"));
  }

  /** For commands that need no cluster, and so no executors and no UI. */
  public static SparkSession local(Job job) {
    return open(job, onThisMachine());
  }

  /** Spark's settings for such a command. */
  public static SparkConf onThisMachine() {
    return new SparkConf()
        .setMaster("local[*]")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false")
        .set("spark.eventLog.enabled", "false");
  }

  private static SparkSession open(Job job, SparkConf conf) {
    if (conf.getBoolean("spark.speculation", false)) {
      throw new SluiceException(
          "Cannot run with spark.speculation on: two copies of a task would write the same rows at once. Pass --conf spark.speculation=false.");
    }
    conf.setAppName("sluice " + job.name())
        // Kryo, a default of many clusters, cannot rebuild the settings that tasks carry. Rows
        // cross a shuffle as bytes either way.
        .set("spark.serializer", JavaSerializer.class.getName())
        .setIfMissing("spark.ui.showConsoleProgress", "false")
        // With Spark's 1,000 of each, the driver's heap would grow for the first quarter of an
        // hour.
        .setIfMissing("spark.ui.retainedJobs", "300")
        .setIfMissing("spark.ui.retainedStages", "300")
        .setIfMissing("spark.streaming.ui.retainedBatches", "300")
        // Leaves room for folds and lookups, which Spark's memory manager does not see.
        .setIfMissing("spark.memory.fraction", "0.4");
    // Whatever the cluster's default: Hive tables are read in a session of their own.
    conf.set("spark.sql.catalogImplementation", "in-memory")
        .setIfMissing(
            "spark.sql.warehouse.dir",
            Paths.get(System.getProperty("java.io.tmpdir")).toUri().toString());
    SparkSession spark = SparkSession.builder().config(conf).getOrCreate().newSession();
    // Spark 2.4 takes a bare offset such as +08:00 for GMT.
    spark
        .conf()
        .set(
            "spark.sql.session.timeZone",
            TimeZone.getTimeZone(job.timeZone().normalized()).getID());
    // A runtime filter would scan the stream a second time.
    spark.conf().set("spark.sql.optimizer.runtime.bloomFilter.enabled", false);
    // Merged subqueries become a WITH clause, and a plan must stay one tree.
    spark.conf().set(EXCLUDED_RULES, conf.get(EXCLUDED_RULES, "") + "," + MERGE_SUBQUERIES);
    // The SQL tab and the event log would show each view's plan, with any secret among its
    // literals.
    spark.conf().set("spark.sql.redaction.string.regex", "(?s).+");
    spark.conf().set("spark.sql.ansi.enabled", conf.get("spark.sql.ansi.enabled", "false"));
    if (!conf.contains("spark.sql.shuffle.partitions")) {
      spark.conf().set("spark.sql.shuffle.partitions", Math.max(2, cores(spark.sparkContext())));
    }
    return spark;
  }

  /** Executors that were asked for may not have arrived yet. */
  private static int cores(SparkContext spark) {
    if (spark.isLocal()) {
      return spark.defaultParallelism();
    }
    SparkConf conf = spark.getConf();
    int executors =
        Math.max(
            conf.getInt("spark.executor.instances", 0),
            conf.getInt("spark.dynamicAllocation.minExecutors", 0));
    int asked = conf.getInt("spark.cores.max", executors * conf.getInt("spark.executor.cores", 1));
    return Math.max(asked, spark.defaultParallelism());
  }
}
