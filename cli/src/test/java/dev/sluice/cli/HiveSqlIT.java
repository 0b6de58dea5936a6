package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL over Hive tables means, through {@code try} and so with no metastore. */
class HiveSqlIT {
  private static final String LIMIT = "spark.sluice.hive.broadcastLimit";
  private static final String SALES =
      """
      {"id": 1, "store": 1, "amount": 10}
      {"id": 2, "store": 2, "amount": 20}
      {"id": 3, "store": 9, "amount": 30}
      {"id": 4, "amount": 40}
      {"id": 5, "store": 3, "amount": 50}
      {"id": 6, "store": 1, "amount": 60}
      """;
  private static final String STORES =
      """
      {"city": "York", "size": 15, "store": 1}
      {"city": "Hull", "size": 55, "store": 1}
      {"city": "Bath", "size": 25, "store": 2}
      {"size": 5, "store": 3}
      {"city": "Ely", "size": 45}
      {"city": "Rye", "size": 35, "store": 7}
      """;
  private static final String CUSTOMERS =
      IntStream.range(0, 3)
          .mapToObj(n -> "{\"customer\": \"c%d\", \"tier\": %d}".formatted(n, n % 2))
          .collect(Collectors.joining("\n"));

  @TempDir Path directory;

  @AfterEach
  void restoreLimit() {
    System.clearProperty(LIMIT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select s.*, t.city from sales s left join shop.stores t on t.store = s.store and t.size < s.amount",
        "select id, city from shop.stores t join sales s on s.store <=> t.store",
        "select id from sales where store not in (select store from shop.stores where size < 40)",
        "select id, amount - (select min(size) from shop.stores) a, (select max(size) from shop.stores) b from sales",
      })
  void aJoinEqualsABatchQuery(String sql) {
    assertEqualsOracle(sql, "");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from sales left join shop.stores using (store)",
        "select id, city from shop.stores t right join sales s on s.store = t.store and t.size > 20",
        "select id, city from sales s join shop.stores t on s.amount between t.size and t.size + 10",
        "select id from sales s where exists (select 1 from shop.stores t where t.store = s.store)",
        "select id from sales s where amount = 40 or store in (select store from shop.stores)",
        "select id from sales s where not exists (select 1 from shop.stores t where t.store = s.store)",
        "select id from sales where amount = 10 or store not in (select store from shop.stores)",
        "select id, (select count(*) from shop.stores t where t.store = s.store) n from sales s",
        "select id, city from sales s left join shop.stores t on t.store = s.store and t.size + s.amount > (select avg(size) from shop.stores)",
        "with stores as (select store, max(size) most from shop.stores group by store) select id, most from sales join stores using (store)",
      })
  void soDoesAJoinWithATableTooLargeToBroadcast(String sql) {
    System.setProperty(LIMIT, "0");
    assertEqualsOracle(sql, "");
  }

  @Test
  void keepingTheRowsOfAHiveTableNeedsBatchScope() {
    String sql = "select id, city from sales s full join shop.stores t on t.store = s.store";
    assertThat(sales(sql, "").failedWith(2)).contains("FULL OUTER join", "\"scope\": \"batch\"");
    assertEqualsOracle(sql, "\"scope\": \"batch\",");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1g", "0"})
  void aChangeFeedAndItsAggregateAreJoinedAsTables(String broadcastLimit) {
    System.setProperty(LIMIT, broadcastLimit);
    ModelDatabase database = new ModelDatabase(new Random(7));
    List<String> messages = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      for (ModelDatabase.Change change : database.transact()) {
        String kind =
            change.before() == null ? "insert" : change.after() == null ? "delete" : "update";
        messages.add(Envelope.DEBEZIUM.write(kind, change.before(), change.after()).toString());
      }
    }
    String rows = "select id k, tier + amount v from orders join tiers using (customer)";
    String totals =
        "select customer k, total + tier v from (select customer, sum(amount) total from orders where customer is not null group by customer) join tiers using (customer)";

    List<JsonNode> lines = orders(String.join("\n", messages), CUSTOMERS, rows, totals).lines();

    BatchOracle oracle =
        new BatchOracle()
            .table("orders", "id int, customer string, amount int", database.jsonLines())
            .table("tiers", "customer string, tier bigint", CUSTOMERS);
    List<String> expected = new ArrayList<>();
    for (String sql : List.of(rows, totals)) {
      oracle
          .query("select * from (" + sql + ") where v is not null")
          .forEach(row -> expected.add(row.get("k").asText() + "=" + row.get("v")));
    }
    assertThat(lines)
        .map(row -> row.get("rowkey").asText() + "=" + row.get("columns").elements().next())
        .hasSizeGreaterThan(4)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void aRowOfAChangeFeedMayMatchOnlyOneRow() {
    String insert = "{\"op\": \"c\", \"after\": {\"id\": 1, \"customer\": \"c1\", \"amount\": 1}}";
    String sql = "select id k, tier v from orders left join tiers using (customer)";
    assertThat(orders(insert, CUSTOMERS + "\n" + CUSTOMERS, sql).failedWith(1))
        .contains("Several rows of the Hive table default.tiers", "(c1)", "unique key");
  }

  @Test
  void theExampleIsCheckedAndTriedWithNoMetastore() throws IOException {
    Path home = JobFixture.ROOT.resolve("examples/hive-join");
    JobFixture job = new JobFixture(directory, Files.readString(home.resolve("job.json")));
    String sales = "sales=" + home.resolve("sales.jsonl");

    job.sluice("check").succeeded();
    assertThat(job.catchUp().failedWith(2))
        .contains("job.json:", "shop.stores: no metastore is configured", "hive-site.xml");
    assertThat(job.sluice("try", "--input", sales).failedWith(2))
        .contains("--input shop.stores=FILE");
    assertThat(
            job.sluice("try", "--input", sales, "shop.stores=" + home.resolve("stores.jsonl"))
                .lines())
        .map(row ->
            row.get("rowkey").asText()
                + " "
                + row.get("columns").toString().replaceAll(".*city\":\"(\\w+).*|.*", "$1"))
        .containsExactly("s1 York", "s2 Bath", "s3 ");
    assertThat(List.of(Path.of("metastore_db"), Path.of("derby.log"))).noneMatch(Files::exists);
  }

  @Test
  void triedRowsMayBeSavedAsAnyOtherJsonInput() throws IOException {
    Path home = JobFixture.ROOT.resolve("examples/hive-join");
    JobFixture job = new JobFixture(directory, Files.readString(home.resolve("job.json")));
    String sales = "sales=" + home.resolve("sales.jsonl");
    Path clean = home.resolve("stores.jsonl");
    String array = "[\r\n" + String.join(",\r\n", Files.readAllLines(clean)) + "\r\n]";
    Path saved = directory.resolve("stores.json");

    Files.writeString(saved, "\uFEFF" + array.replace("{", "{\r\n  "));
    assertThat(job.sluice("try", "--input", sales, "shop.stores=" + saved).lines())
        .isNotEmpty()
        .isEqualTo(job.sluice("try", "--input", sales, "shop.stores=" + clean).lines());

    Files.writeString(saved, array, StandardCharsets.UTF_16);
    assertThat(job.sluice("try", "--input", sales, "shop.stores=" + saved).failedWith(1))
        .contains("stores.json is in UTF-16. Save it as UTF-8.");
  }

  private void assertEqualsOracle(String sql, String scope) {
    List<JsonNode> expected =
        new BatchOracle()
            .table("sales", "id int, store int, amount int", SALES)
            .table("shop_stores", "city string, size bigint, store bigint", STORES)
            .query(sql.replace("shop.stores", "shop_stores"));
    assertThat(sales(sql, scope).lines())
        .map(line -> line.get("value"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private JobFixture.Outcome sales(String sql, String scope) {
    return new JobFixture(
            directory,
            """
            {"name": "sql", "batch": {"maxRecords": %d},
             "sources": [{"topic": "sales", "format": "json", "columns": "id int, store int, amount int"}],
             "pipelines": [{%s "sql": "%s", "sinks": [{"type": "KafkaWrite", "dest": "out"}]}]}\
            """
                .formatted(scope.isEmpty() ? 4 : 100, scope, sql))
        .tryOn("sales", SALES, "shop.stores", STORES);
  }

  private JobFixture.Outcome orders(String changes, String tiers, String... queries) {
    List<String> pipelines = new ArrayList<>();
    for (String sql : queries) {
      pipelines.add(
          "{\"sql\": \"%s\", \"sinks\": [{\"type\": \"HBaseWrite\", \"dest\": \"t%d\", \"rowkey\": \"k\"}]}"
              .formatted(sql, pipelines.size()));
    }
    return new JobFixture(
            directory,
            """
            {"name": "feed", "batch": {"maxRecords": 70}, "state": {"path": "state"},
             "sources": [{"topic": "orders", "format": "json", "cdc": "debezium", "key": ["id"],
                          "columns": "id int, customer string, amount int"}],
             "pipelines": [%s]}\
            """
                .formatted(String.join(", ", pipelines)))
        .tryOn("orders", changes, "tiers", tiers);
  }
}
