package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SqlJobTest {
  static final String USERS =
      """
      create external table users (op_type string, before.uid string, after.uid string, after.grade int)
      stored by 'org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler'
      tblproperties ("spark.dialect.storage.type" = "kafka", "spark.dialect.kafka.data.format" = "avro",
        "spark.dialect.kafka.data.schema" = "users.avsc", "spark.dialect.kafka.prop.file" = "kafka.properties",
        "spark.dialect.kafka.window.duration" = "5");
      """;
  static final Map<String, String> FILES =
      Map.of(
          "users.avsc",
          "{}",
          "old.avsc",
          "{ }",
          "kafka.properties",
          "a=b",
          "q.sql",
          "select 3 from users");

  private static final String JSON =
      """
      {name: 'twin', timeZone: 'Asia/Shanghai', batch: {interval: '5s', maxRecords: 500},
       kafka: {'bootstrap.servers': 'k:1', 'sasl.jaas.config': 'M required password="it\\'s";'},
       hbase: {'hbase.zookeeper.quorum': 'zk', 'zookeeper.znode.parent': '/h', 'hbase.rpc.timeout': 9},
       offsets: {store: 'hbase', table: 'o'}, state: {path: '/s'}, onError: {deadLetter: 'dead'},
       functions: [{name: 'mask', class: 'a.B', method: 'hide'}, {name: 'mean', class: 'a.C'}],
       sources: [
         {topic: 'users', format: 'avro', schema: 'users.avsc', prop: {type: 'file', path: 'kafka.properties'},
          columns: 'op_type string, before.uid string, after.uid string, after.grade int'},
         {topic: 'shop.orders', table: 'orders', cdc: 'debezium', key: ['id', 'table'], changes: 'events',
          columns: 'id int, table string, at struct<a:int,b:decimal(9,2)>', computed: {ts: 'now()'},
          watermark: {column: 'ts', delay: '3s', lateTo: 'drop'}, onError: 'skip'},
         {topic: 'lines', format: 'csv', delimiter: '\\t', nullMarker: 'null', columns: 'a int'},
         {topic: 'more', format: 'avro', schema: 'users.avsc', writerSchemas: ['old.avsc', 'users.avsc']}],
       tables: [
         {name: 'people', table: 'ns:p', family: 'c', columns: 'rowkey bigint, tier int, x:y string',
          encoding: {tier: 'text'}, cache: {rows: 5}},
         {type: 'hive', name: 'dw.rates', refresh: '1h'}],
       pipelines: [
         {sql: "select ';' a, '--' b from orders", temp_table: 'v', scope: 'batch'},
         {sql: 'with w as (select 1) select * from v, w', grouping: {fields: ['a', 'b']}, temp_table: 'u', sinks: [
           {type: 'HBaseWrite', dest: 'people', rowkey: 'id', nulls: 'keep', opColumn: null, ttl: '2d', columns: ['a', 'b'],
            join: {source: 'raw', joinKeys: [{lkey: 'f:a', rkey: 'f:b'}]}},
           {type: 'KafkaWrite', dest: 'out.v1', key: 'a', delivery: 'exactly-once', prop: {acks: 'all'}}]},
         {sql: '(select /*+ repartition(2) */ 2 from lines)', emit: 'update', sinks: [{type: 'HBaseWrite', dest: 'users'}]},
         {sqlFile: 'q.sql', grouping: 'global', sinks: [{type: 'Console', rows: 3}]}]}
      """;

  private static final String SQL =
      """
      -- It's the job above; ${UNSET} is only a comment.
      set name = twin; set timeZone = ${ZONE:-Asia/Shanghai};
      set batch.maxRecords = 500 -- a comment
      ;
      set kafka.bootstrap.servers = k:1;
      set kafka.sasl.jaas.config = 'M required password="it''s";';
      set hbase.zookeeper.quorum = zk;
      set hbase.zookeeper.znode.parent = /h;
      set hbase.hbase.rpc.timeout = 9;
      set offsets = {store: 'hbase', table: 'o'};
      set state.path = /s; set onError.deadLetter = "dead";
      create function mask as 'a.B' method 'hide';
      create temporary function mean as 'a.C';;
      """
          + USERS
          + """
          create table if not exists orders (id int comment 'the key, (so far', `table` string, /* ; */
            at struct<a:int,b:decimal(9,2)>) comment 'x'
          tblproperties (type = kafka, topic = shop.orders, cdc = debezium, key = 'id, table', changes = events,
            computed.ts = 'now()', watermark.column = ts, watermark.delay = 3s, watermark.lateTo = drop, onError = skip,);
          create table lines (a int) tblproperties (type = kafka, format = csv, delimiter = '\\t', nullMarker = 'null');
          create table more tblproperties (type = kafka, format = avro, schema = users.avsc,
            writerSchemas = '["old.avsc", "users.avsc"]');
          create table people (id bigint, tier int, `x:y` string)
          tblproperties ('spark.dialect.storage.type' = 'hbase', 'table' = 'ns:p', family = c, rowkey = id,
            encoding.tier = text, cache.rows = 5, nulls = keep, ttl = 1d, opColumn = 'null');
          create table dw.rates tblproperties (type = hive, refresh = 1h);
          create table sent (a string) tblproperties (type = kafka, topic = out.v1, key = a, prop.acks = all);
          create view v tblproperties (scope = batch) as select ';' a, -- ${UNSET};
            '--' b from orders;
          insert into people (a, b) with (ttl = 2d, join.source = raw, join.joinKeys = '{lkey: "f:a", rkey: "f:b"}'),
            sent with (delivery = exactly-once, grouping.fields = 'a, b', temp_table = u)
          with w as (select 1) select * from v, w;
          insert into table users with (type = HBaseWrite, emit = update) (select /*+ repartition(2) */ 2 from lines);
          insert into console with (rows = 3, sqlFile = q.sql, grouping = global)
          """;

  private static final String START =
      "set name = j; create table t (a int) tblproperties (type = kafka);\n";
  private static final String END = "\ninsert into console select a from t;";

  static Loaded read(String name, String text, Metastore metastore) {
    Map<String, String> files = new HashMap<>(FILES);
    files.put(name, text);
    return JobFile.read(name, Map.of("DB_PASSWORD", "hunter2"), Jobs.files(files), metastore);
  }

  private static Loaded read(String sql) {
    return read("job.sql", sql, Metastore.NONE);
  }

  private static List<String> problems(String sql) {
    return read(sql).problems().stream().map(Problem::toString).toList();
  }

  @Test
  void aJsonJobAndItsTwinGiveEqualModels() {
    Job json = read("job.json", JSON, Metastore.NONE).validJob();

    assertThat(Models.of(read(SQL).validJob())).isEqualTo(Models.of(json));
    assertThat(Models.of(read(SQL.replace("delay = 3s", "delay = 4s")).validJob()))
        .isNotEqualTo(Models.of(json));
  }

  @Test
  void spellingDoesNotMatter() {
    String shouted =
        Pattern.compile(
                "\\b(set|create|tblproperties|insert into|stored by|timeZone|watermark\\.\\w+|spark\\.dialect[\\w.]+|opColumn|type)\\b")
            .matcher(SQL)
            .replaceAll(word -> word.group().toUpperCase(Locale.ROOT));
    String saved =
        "\uFEFF" + shouted.replace("\n", " \r\n\r\n").replace("CREATE ", "CREATE\u00a0\t");

    assertThat(Models.of(read(saved).validJob())).isEqualTo(Models.of(read(SQL).validJob()));
  }

  @Test
  void theShortestDurationIsTheIntervalUnlessTheJobSetsOne() {
    String faster = USERS.replace("table users", "table others").replace("\"5\"", "\"0.25\"");

    assertThat(read(START + USERS + faster + END).validJob().batch().interval())
        .isEqualTo(Duration.ofMillis(250));
    assertThat(read(START + USERS + "set batch.interval = 9s;" + END).validJob().batch().interval())
        .isEqualTo(Duration.ofSeconds(9));
  }

  @Test
  void aQueryKeepsItsLines() {
    Job job =
        read(START + "insert into console\n-- first\nselect a /* two\nlines */,\n b from t")
            .validJob();

    assertThat(job.pipelines().get(0).sql().lines()).element(2).isEqualTo(" b from t");
    assertThat(job.pipelines().get(0).sqlPlace(3).line()).isEqualTo(6);
  }

  static Stream<Arguments> mistakes() {
    String kafka = "create table k (a int) tblproperties (type = kafka,\n ";
    return Stream.of(
        arguments("set timezon = UTC;", "2: Unknown key \"timezon\". Did you mean \"timeZone\"?"),
        arguments("set NAME = k;", "2: Repeated key \"name\": it is already set on line 1."),
        arguments(
            "set batch.interval = ${NOT_SET};",
            "2: Invalid \"interval\": the variable NOT_SET is not set"),
        arguments(
            "set spark.executor.cores = 2;",
            "2: Cannot parse the SQL: SET takes the job's own keys"),
        arguments(
            "set timeZone = UTC\nset onError = skip;",
            "3: Cannot parse the SQL: expected the ';' that ends the statement of line 2"),
        arguments("set onError = {deadLetter};", "2: Cannot parse the JSON"),
        arguments(
            "set state.path = 'C:\\data';",
            "2: Cannot parse the SQL: a text holds an unknown escape"),
        arguments(
            "/* to do",
            "2: Cannot parse the SQL: a quote or a comment that opens here is not closed"),
        arguments(
            "create view v as\n select 'a from t;",
            "3: Cannot parse the SQL: a quote or a comment"),
        arguments(
            "create view v as select a from t",
            "3: Cannot parse the SQL: the statement before this one lacks its ';'"),
        arguments("drop table t;", "2: Cannot parse the SQL: a job's statements are SET,"),
        arguments("insert overwrite t select 1;", "2: Cannot parse the SQL: expected INTO"),
        arguments(
            "create function f as 'A' using jar 'a.jar';",
            "2: Cannot parse the SQL: leave USING out"),
        arguments(
            "create table k (a int;",
            "2: Cannot parse the SQL: expected the ')' that ends the columns"),
        arguments("create table k (a int);", "2: Cannot parse the SQL: expected TBLPROPERTIES"),
        arguments(
            "create table k (a int) tblproperties ();",
            "2: Missing \"spark.dialect.storage.type\""),
        arguments(
            "create table k (a int) tblproperties (type = kafak);",
            "2: Invalid \"spark.dialect.storage.type\": 'kafak' is not one of kafka, hbase, hive. Did you mean"),
        arguments(
            "create table T (a int) tblproperties (type = hbase);",
            "2: The name 'T' is already used on line 1"),
        arguments("create view t as select 1;", "2: The name 't' is already used on line 1"),
        arguments(kafka + "formt = json);", "3: Unknown key \"formt\". Did you mean \"format\"?"),
        arguments(
            kafka + "formt = json); insert into k select * from k;", "3: Unknown key \"formt\""),
        arguments(kafka + "format = xml); insert into k select * from k;", "3: Invalid \"format\""),
        arguments(
            kafka + "spark.dialect.kafka.data.fromat = json);",
            "3: Unknown key \"spark.dialect.kafka.data.fromat\". Did you mean \"spark.dialect.kafka.data.format\"?"),
        arguments(
            kafka + "spark.dialect.kafka.window.duration = soon);",
            "3: Invalid \"spark.dialect.kafka.window.duration\""),
        arguments(kafka + "key = a);", "3: \"key\" applies only with \"cdc\""),
        arguments(
            "insert into tt select a from t;",
            "2: Cannot insert into 'tt': it is no Kafka or HBase table. Did you mean 't'?"),
        arguments(
            "insert into h with (type = HBaseWrite,\n rowky = a) select a from t;",
            "3: Unknown key \"rowky\". Did you mean \"rowkey\"?"),
        arguments(
            "create table k (a "
                + "array<".repeat(40)
                + "int"
                + ">".repeat(40)
                + ") tblproperties (type = kafka);",
            "2: Invalid \"columns\": types nest deeper than the limit of 32"),
        arguments(
            "set kafka = " + "{a: ".repeat(100_000) + ";",
            "2: Cannot parse the JSON: values nest deeper than the limit of 32"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("mistakes")
  void aMistakeIsReportedOnceAtItsLine(String statement, String expected) {
    assertThat(problems(START + statement + END))
        .singleElement()
        .asString()
        .startsWith("job.sql:" + expected);
  }

  @Test
  void allMistakesAreReportedTogether() {
    assertThat(problems("set;\ncreate tabel t;\ninsert into 'x';")).hasSize(3);
    assertThat(problems("-- nothing yet"))
        .containsExactly(
            "job.sql: Missing \"name\": it identifies the job's offsets. Write SET name = my-job.",
            "job.sql: The job has no Kafka table to read. Declare one with CREATE TABLE.",
            "job.sql: The job does nothing. Add an INSERT INTO.");
  }

  @Test
  void secretsAreMasked() {
    Job job =
        read(START
                + """
                set kafka.ssl.key.password = first-secret;
                create table k (a int) tblproperties (type = kafka, prop.sasl.jaas.config = 'M password="second";');
                insert into console select '${DB_PASSWORD}' from k\
                """)
            .validJob();

    assertThat(job.redact("first-secret second HUNTER2")).isEqualTo("**** **** ****");
    assertThat(problems("set kafka.ssl.key.password = top;secret;").toString())
        .contains("Cannot parse")
        .doesNotContain("secret");
  }

  @Test
  void aDamagedJobGivesProblemsAndNeverAnException() {
    List<String> pieces =
        List.of("", "null", "(", ")", "'", ";", ",", "${", "`", "'{'", "'[{}]'", "''", ".");
    String[] tokens = SQL.split("\\b");
    Random random = new Random(6);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      String[] damaged = tokens.clone();
      damaged[random.nextInt(damaged.length)] = pieces.get(random.nextInt(pieces.size()));
      refused += read(String.join("", damaged)).problems().isEmpty() ? 0 : 1;
    }
    assertThat(refused).isBetween(300, 599);
  }
}
