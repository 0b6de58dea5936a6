package dev.sluice.engine.hive;

import dev.sluice.conf.SluiceException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/** Spark SQL statements that set up Hive tables to play with, in an embedded metastore. */
public final class HiveScript {
  private final List<String> statements;

  /** A statement ends with a semicolon at the end of a line. */
  public HiveScript(String text) {
    this.statements =
        Arrays.stream(
                text.replace("\uFEFF", "").replaceAll("(?m)^\\s*--.*$", "").split("(?m);\\s*$"))
            .map(String::trim)
            .filter(statement -> !statement.isEmpty())
            .collect(Collectors.toList());
  }

  /** Returns the number of statements. */
  public int run(SparkConf local) {
    if (HiveSettings.nameSharedMetastore()) {
      throw new SluiceException(
          "This Spark is configured for a metastore that others may use, and the sandbox keeps out of it. Use spark-sql, or leave out hive-site.xml and hive.metastore.uris.");
    }
    SparkSession hive =
        HiveSession.beside(
            SparkSession.builder()
                .config(local.setAppName("sluice sandbox").set("spark.sql.session.timeZone", "UTC"))
                .getOrCreate());
    statements.forEach(statement -> run(hive, statement));
    return statements.size();
  }

  private static void run(SparkSession hive, String statement) {
    try {
      HiveSession.within(hive, () -> hive.sql(statement));
    } catch (Exception e) {
      if (e instanceof AnalysisException) {
        throw new SluiceException(
            String.format("Cannot run: %s%n%s", statement, ((AnalysisException) e).message()), e);
      }
      throw e;
    }
  }
}
