package dev.sluice.engine.hive;

import dev.sluice.core.catalyst.Seqs;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/**
 * This JVM's one session with Spark's Hive support, made when a Hive table is first read. A job's
 * own session has none, since Spark connects to the metastore as soon as such a session is used.
 */
public final class HiveSession {
  private static final String CATALOG = "spark.sql.catalogImplementation";
  private static final String INFERENCE = "spark.sql.hive.caseSensitiveInferenceMode";

  private static @Nullable SparkSession session;

  private HiveSession() {}

  /** On the context of a job's session, and with its settings, such as the time zone. */
  public static synchronized SparkSession beside(SparkSession job) {
    if (session == null || session.sparkContext().isStopped()) {
      session = open(job);
    }
    for (Tuple2<String, String> setting : Seqs.list(job.conf().getAll())) {
      if (session.conf().isModifiable(setting._1())) {
        session.conf().set(setting._1(), setting._2());
      }
    }
    return session;
  }

  /** Runs planning with this session's settings as the thread's. */
  public static <T> T within(SparkSession active, Supplier<T> work) {
    Option<SparkSession> before = SparkSession.getActiveSession();
    SparkSession.setActiveSession(active);
    try {
      return work.get();
    } finally {
      SparkSession.setActiveSession(before.isDefined() ? before.get() : null);
    }
  }

  /** The builder makes a session only if it knows none, and takes the catalog from the context. */
  private static SparkSession open(SparkSession job) {
    SparkConf shared = HiveSettings.shareDerby(job.sparkContext().conf());
    Option<SparkSession> usual = SparkSession.getDefaultSession();
    String usualCatalog = shared.get(CATALOG, "in-memory");
    try {
      return within(
          job,
          () -> {
            SparkSession.clearActiveSession();
            SparkSession.clearDefaultSession();
            shared.set(CATALOG, "hive");
            SparkSession hive = SparkSession.builder().getOrCreate();
            // Spark 2.4 would write the schema that it infers back to the metastore.
            hive.conf().set(INFERENCE, shared.get(INFERENCE, "NEVER_INFER"));
            // Each refresh would add its listing to a cache that nothing reads again.
            hive.conf().set("spark.sql.hive.filesourcePartitionFileCacheSize", "0");
            hive.sharedState().externalCatalog();
            return hive;
          });
    } finally {
      shared.set(CATALOG, usualCatalog);
      SparkSession.setDefaultSession(usual.isDefined() ? usual.get() : null);
    }
  }
}
