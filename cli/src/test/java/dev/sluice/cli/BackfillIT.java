package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@code backfill}, and the hand-over to the stream. */
@Tag("slow")
@ExtendWith(EmbeddedHive.class)
class BackfillIT extends LiveCase {
  private static final List<String> TABLES = List.of("rows", "totals", "windows", "latest");
  private static final Instant START = Instant.parse("2024-05-01T08:00:00Z");

  private final Random random = new Random(11);
  private final ModelDatabase database = new ModelDatabase(random);

  @Test
  void rowsAreSortedByTheTimeThatTheDecoderReads() throws IOException {
    kafka.createTopic(name, 1);
    hbase.createTable(name, "f");
    store(
        "log",
        "ts string",
        """
        {"ts": "2024-05-01:08:09:00"}
        {"ts": "1714550401000"}
        {"ts": "2024/05/01 08:00:02"}\
        """);
    JobFixture job =
        job(
            """
            "state": {"path": "state", "buckets": 1},
            "sources": [{"topic": "#", "table": "t", "format": "json", "columns": "ts timestamp",
                         "timestampUnit": "ms", "watermark": {"column": "ts", "delay": "1s"}}],
            "pipelines": [{"sql": "select string(minute(window.start)) k, count(*) n from t group by window(ts, '1 minute')",
                           "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "k", "encoding": "text"}]}]\
            """);

    job.sluice("backfill", "--source=t=shop." + name + "_log").succeeded();

    assertThat(hbase.textRows(name)).isEqualTo(Map.of("0", Map.of("f:n", "2")));
  }

  @Test
  void aHalfWrittenTableAndAnotherProgramsGroupAreRefused() throws Exception {
    kafka.createTopic(name, 1);
    EmbeddedHive.sql("create table shop.%s (value string) stored as textfile".formatted(name));
    EmbeddedHive.sql("create view shop.%1$s_v as select * from shop.%1$s".formatted(name));
    JobFixture job =
        job(
            """
            "sources": [{"topic": "#", "table": "t", "format": "json", "columns": "value string"}],
            "pipelines": [{"sql": "select * from t", "sinks": [{"type": "Console"}]}]\
            """);
    String source = "--source=t=shop." + name + "_v";

    Path work = Files.createDirectory(EmbeddedHive.directoryOf(name).resolve("_temporary"));
    assertThat(job.sluice("backfill", source).failedWith(1)).contains("may lack rows");
    Files.delete(work);

    var first = Map.of(new TopicPartition(name, 0), new OffsetAndMetadata(0));
    kafka.admin().alterConsumerGroupOffsets(name, first).all().get();
    assertThat(job.sluice("backfill", source).failedWith(1)).contains("has run", "offsets reset");
  }

  @Test
  void backfillThenRunEqualsStreamingEverything() throws IOException {
    kafka.createTopic(name + "_orders", 1);
    kafka.createTopic(name + "_views", 2);
    changeOrders(80);
    List<String> views = view(0, 170);
    Collections.shuffle(views, random);
    store("orders", "id bigint, customer string, amount int, note string", database.jsonLines());
    store("views", "page string, at string, n int", String.join("\n", views));

    JobFixture filled = everything("filled", "latest");
    assertThat(
            filled
                .sluice(
                    "backfill",
                    "--source",
                    "orders=shop." + name + "_orders",
                    "views=shop." + name + "_views")
                .succeeded()
                .out())
        .contains(
            "Backfilled " + (170 + database.jsonLines().lines().count()) + " rows",
            name + "_orders:0=");
    assertThat(hbase.textRows(name + "_filled_windows"))
        .as("the windows that are closed")
        .hasSize(2 * 4);
    assertThat(
            filled.sluice("backfill", "--source", "orders=shop." + name + "_orders").failedWith(1))
        .contains("has state", "--discard-state");

    changeOrders(15);
    view(170, 260);
    filled.catchUp().succeeded();
    everything("streamed", "earliest").catchUp().succeeded();

    for (String table : TABLES) {
      assertThat(hbase.textRows(name + "_filled_" + table))
          .as(table)
          .isNotEmpty()
          .isEqualTo(hbase.textRows(name + "_streamed_" + table));
    }
    assertThat(hbase.textRows(name + "_filled_windows").values())
        .hasSize(4 * 4)
        .allMatch(window -> window.get("f:views").equals("15"));
  }

  @Test
  void aHistoryIsAppliedInItsOrderAndNeverOverALiveTable() throws IOException {
    kafka.createTopic(name, 1);
    hbase.createTable(name, "f");
    store(
        "log",
        "op_type string, uid string, grade string, seq int",
        """
        {"op_type": "U", "uid": "a", "grade": "3", "seq": 5}
        {"op_type": "D", "uid": "b", "seq": 4}
        {"op_type": "I", "uid": "c", "grade": "high", "seq": 6}
        {"op_type": "I", "uid": "b", "grade": "2", "seq": 2}
        {"op_type": "I", "uid": "a", "grade": "1", "seq": 1}\
        """);
    JobFixture job =
        job(
            """
            "onError": "${ON_ERROR:-fail}", "batch": {"maxRecords": 3},
            "sources": [{"topic": "#", "table": "users", "format": "json",
                         "columns": "op_type string, `after.uid` string, `after.grade` int, unused int"}],
            "pipelines": [{"sql": "select op_type, `after.uid` uid, `after.grade` grade ${MORE:-} from users",
                           "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "uid", "encoding": "text"}]}]\
            """);
    String source = "--source=users=shop." + name + "_log";
    String[] skipping = {source, "--order-by=users=seq", "--set=ON_ERROR=skip"};

    assertThat(job.sluice("backfill", "--source=user=shop.x").failedWith(2))
        .contains("'user'", "users");
    assertThat(job.sluice("backfill", source, "--set=MORE=, unused").failedWith(1))
        .contains("has no column 'unused'", "view");
    assertThat(job.sluice("backfill", source, "--order-by=users=seq").failedWith(1))
        .contains("a row of the Hive table shop." + name + "_log", "\"high\"")
        .doesNotContain("--skip");
    assertThat(job.catchUp().failedWith(1)).contains("did not reach its end");

    job.sluice("backfill", skipping).succeeded();
    assertThat(hbase.textRows(name)).isEqualTo(Map.of("a", Map.of("f:grade", "3")));
    send("{\"op_type\": \"U\", \"after\": {\"uid\": \"a\", \"grade\": 4}}");
    job.catchUp().succeeded();
    assertThat(job.sluice("backfill", skipping).failedWith(1)).contains("has run", "offsets reset");

    job.sluice("offsets reset", "--to", "earliest", "--execute").succeeded();
    job.sluice("backfill", skipping).succeeded();
    job.catchUp().succeeded();
    assertThat(hbase.textRows(name)).isEqualTo(Map.of("a", Map.of("f:grade", "4")));
  }

  @Test
  void theExample() throws IOException {
    Path home = JobFixture.ROOT.resolve("examples/backfill");
    EmbeddedHive.sql(Files.readString(home.resolve("tables.sql")));
    kafka.createTopic("accounts", 1);
    hbase.createTable("accounts", "f");
    hbase.createTable("branches", "f");
    Files.readAllLines(home.resolve("changes.jsonl"))
        .forEach(line -> kafka.send("accounts", null, line));
    JobFixture job = new JobFixture(directory, Files.readString(home.resolve("job.json")));
    String brokers = "--set=KAFKA=" + kafka.bootstrapServers();
    String quorum = "--set=ZK=" + hbase.quorum();

    job.sluice("backfill", "--source=accounts=shop.accounts", brokers, quorum, "--set=STATE=state")
        .succeeded();
    job.sluice("run", "--until-caught-up", brokers, quorum, "--set=STATE=state").succeeded();

    assertThat(hbase.textRows("accounts")).containsOnlyKeys("a1", "a2", "a4");
    assertThat(hbase.textRows("branches"))
        .isEqualTo(Map.of("north", Map.of("f:total", "45"), "south", Map.of("f:total", "90")));
  }

  private JobFixture everything(String label, String start) throws IOException {
    TABLES.forEach(table -> hbase.createTable(name + "_" + label + "_" + table, "f"));
    String members =
        """
        "state": {"path": "state", "buckets": 2}, "offsets": {"start": "%s"}, "batch": {"maxRecords": %d},
        "sources": [
          {"topic": "#_orders", "table": "orders", "format": "json", "cdc": "debezium", "key": ["id"],
           "columns": "id int, status string, customer string, amount int"},
          {"topic": "#_views", "table": "views", "format": "json", "columns": "page string, at string, n int",
           "computed": {"ts": "cast(at as timestamp)"}, "watermark": {"column": "ts", "delay": "5s"}}],
        "pipelines": [
          {"sql": "select id k, customer, amount from orders where amount > 200", "sinks": [@rows"}]},
          {"sql": "select customer k, sum(amount) total, count(*) n from orders where customer is not null group by customer",
           "sinks": [@totals"}]},
          {"sql": "select concat(page, window.start) k, count(*) views, sum(n) total from views group by window(ts, '1 minute'), page",
           "sinks": [@windows"}]},
          {"sql": "select page k, n from views", "sinks": [@latest"}]}]\
        """
            .formatted(start, start.equals("latest") ? 100 : 1000)
            .replace(
                "@",
                "{\"type\": \"HBaseWrite\", \"rowkey\": \"k\", \"encoding\": \"text\", \"dest\": \"#_"
                    + label
                    + "_");
    return JobFixture.live(
        Files.createDirectory(directory.resolve(label)), name + label, members.replace("#", name));
  }

  private void changeOrders(int transactions) {
    for (int i = 0; i < transactions; i++) {
      for (ModelDatabase.Change change : database.transact()) {
        String kind =
            change.before() == null ? "insert" : change.after() == null ? "delete" : "update";
        kafka.send(
            name + "_orders",
            null,
            Envelope.DEBEZIUM.write(kind, change.before(), change.after()).toString());
      }
    }
  }

  /** A view a second, of four pages in turn. */
  private List<String> view(int from, int until) {
    List<String> views = new ArrayList<>();
    for (int second = from; second < until; second++) {
      String page = "p" + second % 4;
      views.add(
          "{\"page\": \"%s\", \"at\": \"%s\", \"n\": %d}"
              .formatted(page, START.plusSeconds(second), random.nextInt(100)));
      byte[] value = views.get(views.size() - 1).getBytes(UTF_8);
      kafka.producer().send(new ProducerRecord<>(name + "_views", second % 2, null, value));
    }
    kafka.producer().flush();
    return views;
  }

  private void store(String table, String columns, String jsonLines) throws IOException {
    Path file = Files.writeString(directory.resolve(table + ".jsonl"), jsonLines);
    EmbeddedHive.sql(
        "create table shop.%s_%s (%s) using json location '%s'"
            .formatted(name, table, columns, file.toUri()));
  }
}
