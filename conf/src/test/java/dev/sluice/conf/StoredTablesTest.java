package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredTablesTest {
  private static final String TYPE = "spark.dialect.storage.type";

  private final List<String> asked = new ArrayList<>();

  private Optional<StoredTable> stored(String name) {
    asked.add(name);
    return Optional.ofNullable(
        switch (name.toLowerCase(Locale.ROOT)) {
          case "users", "default.users" ->
              table(
                  "users",
                  "op_type string, before.uid string, after.uid string, after.grade int",
                  Map.of(
                      TYPE,
                      "kafka",
                      "spark.dialect.kafka.data.format",
                      "avro",
                      "spark.dialect.kafka.data.schema",
                      "users.avsc",
                      "spark.dialect.kafka.prop.file",
                      "kafka.properties",
                      "spark.dialect.kafka.window.duration",
                      "5",
                      "EXTERNAL",
                      "TRUE",
                      "transient_lastDdlTime",
                      "1",
                      "storage_handler",
                      "H",
                      "label",
                      "x"));
          case "old.users" -> table("users", "a int", Map.of(TYPE, "kafka"));
          case "crm.people" ->
              table(
                  "people",
                  "id string, tier int",
                  Map.of(TYPE, "hbase", "table", "crm:p", "rowkey", "id"));
          case "sent" ->
              table("sent", "id string", Map.of(TYPE, "kafka", "topic", "sent.v1", "key", "id"));
          case "misspelt" -> table("misspelt", "id string", Map.of(TYPE, "kafka", "formt", "json"));
          case "rates" -> table("rates", "id string", Map.of("numFiles", "1"));
          default -> null;
        });
  }

  private static StoredTable table(String name, String columns, Map<String, String> properties) {
    return new StoredTable(
        name, ColumnLists.parse(columns), properties, Optional.of("/warehouse/" + name));
  }

  private Loaded sql(String statements) {
    return SqlJobTest.read("job.sql", "set name = j;\n" + statements, this::stored);
  }

  @Test
  void aCommonTableExpressionHidesATableOnlyAfterItsBody() {
    String reads =
        "insert into console with users (a) as (select op_type from users) select a from users";
    assertThat(sql(reads).validJob().sources()).map(SourceConf::table).containsExactly("users");
    assertThat(new TableNames("with t as (select 1), u as (select * from t) select * from u").all())
        .isEmpty();
    assertThat(
            new TableNames("select * from (with t as (select 1) select * from t) x join t").all())
        .containsExactly("t");
  }

  @Test
  void aStoredTableMeansWhatItsDdlMeansInTheFile() {
    String insert = "insert into console select * from users";

    assertThat(Models.of(sql(insert).validJob()))
        .isEqualTo(Models.of(sql(SqlJobTest.USERS + insert).validJob()));
    assertThat(asked).containsOnlyOnce("users");
  }

  @Test
  void jsonAndSqlJobsReadAndWriteStoredTables() {
    String query =
        "select p.tier from default.users u join CRM.people p on p.rowkey = u.id join rates r";
    Job json =
        SqlJobTest.read(
                "job.json",
                "{name: 'j', pipelines: {sql: '%s', sinks: [{type: 'HBaseWrite', dest: 'crm.people'}, {type: 'KafkaWrite', dest: 'sent'}]}}"
                    .formatted(query),
                this::stored)
            .validJob();

    assertThat(json.sources()).extracting(SourceConf::topic).containsExactly("users");
    assertThat(json.tables()).extracting(TableConf::table).containsExactly("crm:p");
    assertThat(json.pipelines().get(0).sql())
        .isEqualTo("select p.tier from `users` u join `people` p on p.rowkey = u.id join rates r");
    assertThat(((HBaseSinkConf) Jobs.firstSink(json)).rowkey()).isEqualTo("id");
    assertThat(json.pipelines().get(0).sinks())
        .extracting(SinkConf::dest)
        .containsExactly("people", "sent.v1");
    assertThat(Models.of(sql("insert into crm.people, sent " + query).validJob()))
        .isEqualTo(Models.of(json));
  }

  @Test
  void aFileInTheTablesDirectoryComesFirst() {
    Map<String, String> files =
        Map.of(
            "job.sql",
            "set name = j; insert into console select 1 from users",
            "/warehouse/users/users.avsc",
            "own",
            "users.avsc",
            "the job's",
            "kafka.properties",
            "a=b");

    SourceConf users =
        JobFile.read("job.sql", Map.of(), Jobs.files(files), this::stored)
            .validJob()
            .sources()
            .get(0);

    assertThat(users.avroSchema()).contains("own");
    assertThat(users.kafka()).containsEntry("a", "b");
  }

  @Test
  void mistakesNameTheStoredTable() {
    assertThat(sql("insert into console select 1 from misspelt").problems())
        .singleElement()
        .asString()
        .isEqualTo("metastore table misspelt: Unknown key \"formt\". Did you mean \"format\"?");
    assertThat(sql("insert into console select 1 from old.users join users").problems())
        .singleElement()
        .asString()
        .startsWith("job.sql:2: The table 'old.users' would be known as 'users'");
    assertThat(sql("insert into rates select 1 from users join default.users").problems())
        .singleElement()
        .asString()
        .startsWith("job.sql:2: Cannot insert into 'rates'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select a, b from t1 x, `d b`.t2 join global_temp.t3 on f(a, b) = c, t4 where d in (e, f) | t1,d b.t2,t3,t4
          select extract(year from ts), a is distinct from b, x.from y, 'from z' from t1 group by a, b | t1
          with c as (select * from t1), d (x, y) as (select 1, 2) select * from c, d, (t2 join t3 using (k, l)) | t1,t2,t3
          select (select max(a) from t1), b from (select c, d from t2) s, t3 union all select e, f from t4 | t1,t2,t3,t4
          select * from t1 lateral view posexplode(a) x as p, q join range(3) join values (1), (2) v | t1
          from t1 select a, b | t1
          """)
  void findsTheTablesOfAQuery(String query, String tables) {
    assertThat(new TableNames(query).all()).containsExactly(tables.split(","));
  }
}
