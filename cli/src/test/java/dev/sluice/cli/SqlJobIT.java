package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs written as SQL. */
class SqlJobIT extends LiveCase {
  @Test
  void theOriginalSystemsDdlRunsFromAFile() throws IOException {
    kafka.createTopic(name, 1);
    hbase.createTable(name + "_grades");
    JobFixture job =
        new JobFixture(
            directory,
            "job.sql",
            """
            set name = #; set hbase.zookeeper.quorum = ${ZK};
            create external table # (op_type string, before.uid string, after.uid string, after.grade int)
            stored by 'org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler'
            tblproperties ("spark.dialect.storage.type" = "kafka", "spark.dialect.kafka.data.format" = "avro",
              "spark.dialect.kafka.data.schema" = "users.avsc", "spark.dialect.kafka.prop.file" = "kafka.properties",
              "spark.dialect.kafka.window.duration" = "5");
            create external table #_grades (rowkey string, grade int)
            tblproperties ("spark.dialect.storage.type" = "hbase", "encoding" = "text");
            insert into #_grades
            select `after.grade` as grade, op_type, coalesce(`after.uid`, `before.uid`) as rowkey from #;
            """
                .replace("#", name));
    Schema image =
        SchemaBuilder.record("Image")
            .fields()
            .requiredString("uid")
            .requiredInt("grade")
            .endRecord();
    job.write(
        "users.avsc",
        SchemaBuilder.record("Change")
            .fields()
            .requiredString("op_type")
            .name("before")
            .type()
            .optional()
            .type(image)
            .name("after")
            .type()
            .optional()
            .type(image)
            .endRecord()
            .toString());
    job.write("kafka.properties", "bootstrap.servers=" + kafka.bootstrapServers());
    change("I", "ann", 1);
    change("I", "bo", 2);
    change("U", "ann", 3);
    change("D", "bo", 2);
    kafka.producer().flush();

    job.sluice("run", "--until-caught-up", "--set", "ZK=" + hbase.quorum()).succeeded();

    assertThat(hbase.textRows(name + "_grades")).isEqualTo(Map.of("ann", Map.of("f:grade", "3")));
    assertThat(kafka.committed(name).values()).containsExactly(4L);
  }

  @Test
  void delimitedFieldsFollowTheirTableAndNotTheQuery() {
    JobFixture job =
        withPayments(
            """
            create table o (payer string, payee string) tblproperties (type = kafka, format = csv);
            insert into o with (key = id) select payee, 'x' id, payer from t\
            """);

    assertThat(job.tryOn("t", "{\"payer\": \"ann\", \"payee\": \"bo\"}").succeeded().out())
        .containsSubsequence("ann", "bo");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          insert into t select * from t | without end
          insert into h select payer rowkey, payee Name from t | declares the cell f:name
          """)
  void anInsertThatWouldGoAstrayIsRefused(String insert, String reason) {
    String table = "create table h (rowkey string, name string) tblproperties (type = hbase);";
    assertThat(withPayments(table + insert).sluice("check").failedWith(2)).contains(reason);
  }

  @Test
  void theExampleGivesWhatItsJsonTwinGives() throws IOException {
    Path data = JobFixture.ROOT.resolve("examples/orders");
    String[] inputs = {
      "orders", Files.readString(data.resolve("orders.jsonl")),
      "customers", Files.readString(data.resolve("customers.jsonl"))
    };
    List<JsonNode> twin = JobFixture.example(directory, "orders/job.json").tryOn(inputs).lines();

    assertThat(JobFixture.example(directory, "sql-job/job.sql").tryOn(inputs).lines())
        .isNotEmpty()
        .isEqualTo(twin);
  }

  @Test
  void mistakesInTheDdlAndInTheQueriesAreReportedTogether() {
    String errors =
        new JobFixture(
                directory,
                "job.sql",
                """
                set name = j;
                create table t (a int) tblproperties (type = kafka, onErorr = skip);
                insert into console
                -- a comment
                select a,
                  missing from t;\
                """)
            .sluice("check")
            .failedWith(2);

    assertThat(errors.lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("job.sql:2: Unknown key \"onErorr\""),
            second -> assertThat(second).contains("job.sql:6: SQL:", "missing"));
  }

  private JobFixture withPayments(String statements) {
    String start =
        "set name = j; create table t (payer string, payee string) tblproperties (type = kafka);";
    return new JobFixture(directory, "job.sql", start + statements);
  }

  private void change(String operation, String uid, int grade) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BinaryEncoder avro = EncoderFactory.get().directBinaryEncoder(bytes, null);
    avro.writeString(operation);
    for (boolean present : List.of(!operation.equals("I"), !operation.equals("D"))) {
      avro.writeIndex(present ? 1 : 0);
      if (present) {
        avro.writeString(uid);
        avro.writeInt(grade);
      }
    }
    kafka.producer().send(new ProducerRecord<>(name, bytes.toByteArray()));
  }
}
