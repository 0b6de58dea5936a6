package dev.sluice.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.conf.JobFile;
import dev.sluice.engine.plan.Sessions;
import java.util.List;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;

/** Plain Spark SQL over whole tables: what a job's output is checked against. */
final class BatchOracle {
  private final SparkSession spark =
      Sessions.local(
          JobFile.parse(
              """
              {"name": "oracle", "sources": [{"topic": "t", "format": "text"}],
               "pipelines": [{"sql": "select * from t", "sinks": [{"type": "Console"}]}]}\
              """));

  BatchOracle table(String name, String columns, String jsonLines) {
    spark
        .read()
        .schema(columns)
        .json(spark.createDataset(jsonLines.lines().toList(), Encoders.STRING()))
        .createOrReplaceTempView(name);
    return this;
  }

  List<JsonNode> query(String sql) {
    return spark
        .sql(sql)
        .selectExpr("to_json(struct(*), map('ignoreNullFields', 'false'))")
        .as(Encoders.STRING())
        .collectAsList()
        .stream()
        .map(JobFixture::json)
        .toList();
  }
}
