package dev.sluice.cli;

import static dev.sluice.cli.JobFixture.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.JobFixture.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL means over a stream of events, through {@code try}. */
class SqlIT {
  private static final String ORDERS =
      """
      {"id": 1, "customer": "a", "amount": 10, "tags": ["x", "y"]}
      {"id": 2, "customer": "b", "amount": 20, "tags": []}
      {"id": 3, "customer": "z", "amount": 30}
      {"id": 4, "amount": 40}
      {"id": 5, "customer": "c", "amount": 50, "tags": ["x"]}
      {"id": 6, "customer": "a", "amount": 10}
      """;
  private static final String CUSTOMERS =
      """
      {"rowkey": "a", "name": "Ada", "tier": 1, "x:region": "n"}
      {"rowkey": "b", "name": "Bo", "tier": 2}
      {"rowkey": "c", "tier": 2, "x:region": "s"}
      """;
  private static final String REGIONS = "{\"rowkey\": \"n\", \"label\": \"North\"}";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from orders",
        "select o.*, c.* from orders o left join customers c on c.rowkey = o.customer",
        "select id, name from global_temp.orders join customers on rowkey = customer",
        "select id, c.name from customers c join orders o on o.customer = c.rowkey where c.tier > 1",
        "select id, c.name from customers c right join orders o on o.customer = c.rowkey",
        "select id, c.name from orders o left join customers c on c.rowkey = o.customer and c.tier = 1",
        "select id, c.tier from orders o left join customers c on c.rowkey = o.customer and o.amount > c.tier * 10",
        "select id from orders o left join customers c on c.rowkey = o.customer where c.rowkey is null",
        "select id, c.one, c.up from orders o left join (select rowkey, 1 one, upper(name) up from customers where tier < 2) c on c.rowkey = lower(o.customer)",
        "select id, r.label from orders o left join customers c on c.rowkey = o.customer left join regions r on r.rowkey = c.`x:region`",
        "select id, a.name, b.name other from orders o join customers a on a.rowkey = o.customer join customers b on b.rowkey = 'b'",
        "select id from orders where customer in (select rowkey from customers where tier = 2)",
        "select id from orders o where not exists (select 1 from customers c where c.rowkey = o.customer and c.name > 'B')",
        "with big as (select * from orders where amount > 10) select id, amount * 2 twice from big",
        "select id, tag from orders lateral view outer explode(tags) t as tag",
        "select id, 'low' size from orders where amount < 30 union all select id, 'any' from orders",
        "select id, word from orders join (values (10, 'ten'), (20, 'twenty')) v(n, word) on n = amount",
        "select id, to_json(struct(*)) whole from orders distribute by amount",
      })
  void streamSqlEqualsABatchQueryAtAnyCut(String sql) {
    List<JsonNode> expected = oracle(sql);
    assertThat(values(run(sql, "", 4))).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "select customer, count(*) n, sum(amount) total from orders group by customer | GROUP BY",
        "select distinct customer, amount from orders | DISTINCT",
        "select id, rank() over (order by amount) r from orders | OVER",
        "select id from orders order by amount desc limit 2 | ORDER BY",
        "select id from orders limit 2 | LIMIT",
        "select a.id, b.id other from orders a join orders b on a.customer = b.customer | two streams",
        "select a.id, b.id other from orders a full join orders b on a.id = b.id + 3 | two streams",
        "select id from orders where amount > (select avg(amount) from orders) | subquery",
        "select id from orders union all select 99 | fixed rows",
      })
  void sqlThatDependsOnTheCutNeedsBatchScope(String sql, String named) {
    assertThat(run(sql, "", 100).failedWith(2))
        .contains(named, "\"scope\": \"batch\"", "job.json:6:");
    assertThat(values(run(sql, "\"scope\": \"batch\",", 100)))
        .containsExactlyInAnyOrderElementsOf(oracle(sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select * from customers | can only be looked up by its key",
        "select id from orders o join customers c on c.name = o.customer | can only be looked up by its key",
        "select id, name from orders o right join customers c on c.rowkey = o.customer | can only be looked up by its key",
        "select id, name from orders o left join customers c on c.rowkey = o.id | is string, but it is compared with",
        "drop table orders | must be a query",
        "select 1 | reads no source",
      })
  void refusesWhatItCannotRun(String sql, String message) {
    assertThat(run(sql, "", 100).failedWith(2)).contains(message);
  }

  @Test
  void anErrorThatTheSqlRaisesIsAMessage() {
    assertThat(
            run("select raise_error('too dear') e from orders where amount > 40", "", 100)
                .failedWith(1))
        .contains("The SQL fails", "too dear");
  }

  @Test
  void messageColumnsAreThereWhenNamed() {
    String sql =
        "select * from (select *, `topic.name`, `topic.offset` + 100 at from orders) where id = 2";
    assertThat(values(run(sql, "", 100)))
        .containsExactly(
            json(
                "{\"id\":2,\"customer\":\"b\",\"amount\":20,\"tags\":[],\"topic.name\":\"orders\",\"at\":101}"));
  }

  @Test
  void randomValuesAndTheClockAreRenewedForEachBatch() {
    List<JsonNode> rows =
        values(run("select uuid() u, rand() r, current_timestamp() t from orders", "", 1));
    for (String column : List.of("u", "r", "t")) {
      assertThat(rows.stream().map(row -> row.get(column))).hasSize(6).doesNotHaveDuplicates();
    }
  }

  @Test
  void everySinkAndReaderOfAPipelineSeesTheSameRows() {
    List<JsonNode> lines =
        new JobFixture(
                directory,
                """
                {"name": "j", "sources": [{"topic": "orders", "format": "json", "columns": "id int, amount int",
                   "computed": {"twice": "amount * 2"}}],
                 "pipelines": [
                  {"sql": "select * from orders where id < 3", "temp_table": "few"},
                  {"sql": "select id, twice, uuid() u from few", "temp_table": "marked",
                   "sinks": [{"type": "KafkaWrite", "dest": "first", "key": "id"}, {"type": "Console"}]},
                  {"sql": "select * from global_temp.marked", "sinks": [{"type": "KafkaWrite", "dest": "second"}]}]}\
                """)
            .tryOn("orders", ORDERS)
            .lines();
    assertThat(lines).hasSize(6);
    assertThat(
            lines.stream()
                .map(line -> line.get("value"))
                .distinct()
                .map(value -> value.get("twice").asInt()))
        .containsExactly(20, 40);
    assertThat(lines.get(0).get("key").asText()).isEqualTo("1");
  }

  private Outcome run(String sql, String scope, int maxRecords) {
    return new JobFixture(
            directory,
            """
            {"name": "j", "batch": {"maxRecords": %d},
             "sources": [{"topic": "orders", "format": "json", "columns": "id int, customer string, amount int, tags array<string>"}],
             "tables": [{"type": "hbase", "name": "customers", "columns": "rowkey string, name string, tier int, `x:region` string"},
                        {"type": "hbase", "name": "regions", "columns": "rowkey string, label string"}],
             "pipelines": [{%s
               "sql": "%s", "sinks": [{"type": "KafkaWrite", "dest": "out"}]}]}\
            """
                .formatted(maxRecords, scope, sql))
        .tryOn("orders", ORDERS, "customers", CUSTOMERS, "regions", REGIONS);
  }

  private static List<JsonNode> values(Outcome outcome) {
    return outcome.lines().stream().map(line -> line.get("value")).toList();
  }

  private static List<JsonNode> oracle(String sql) {
    return new BatchOracle()
        .table("orders", "id int, customer string, amount int, tags array<string>", ORDERS)
        .table("customers", "rowkey string, name string, tier int, `x:region` string", CUSTOMERS)
        .table("regions", "rowkey string, label string", REGIONS)
        .query(sql.replace("global_temp.", ""));
  }
}
