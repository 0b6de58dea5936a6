package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.JobFixture.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL with state means, through {@code try}. */
class StatefulSqlIT {
  private static final String COLUMNS =
      "k string, v int, d decimal(9,2), x double, tags array<string>, ts timestamp";
  private static final String EVENTS =
      """
      {"k": "a", "v": 1, "d": 1.25, "x": 0.5, "tags": ["p"], "ts": "2024-03-30T10:00:01Z"}
      {"k": "b", "v": 2, "d": 2.50, "x": -1, "tags": ["p", "q"], "ts": "2024-03-30T10:00:20Z"}
      {"k": "a", "ts": "2024-03-30T10:00:15Z"}
      {"k": "a", "v": 3, "d": 0.10, "x": 2, "tags": ["p"], "ts": "2024-03-30T10:01:05Z"}
      {"v": 3, "d": 7.00, "x": 8, "ts": "2024-03-30T10:01:00Z"}
      {"k": "a", "v": 3, "d": 0.20, "x": 4, "tags": [], "ts": "2024-03-30T10:01:50Z"}
      {"k": "b", "v": 5, "d": 9.99, "x": 1, "ts": "2024-03-31T21:30:00Z"}
      {"k": "b", "v": 6, "d": 0.01, "x": 3, "ts": "2024-03-31T22:30:00Z"}
      """;
  private static final String STATE = "\"state\": {\"path\": \"state\"},";
  private static final String TO_KAFKA = "{\"type\": \"KafkaWrite\", \"dest\": \"out\"}";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select bigint(window.start) s, k, count(v) n, sum(d) sd, avg(d) ad, avg(v) av, sum(x) sx, min(k) mk, max(tags) mt, round(stddev(x), 6) dev,"
            + " approx_count_distinct(v) ac, count(distinct v) cd, sum(distinct v) dv, count(distinct k, d) c2, median(x) m, percentile_approx(v, array(0.1, 0.9)) pa,"
            + " sort_array(collect_set(v)) cs, count_if(v > 1) ci, bool_and(v > 1) ba, max_by(x, d) mb, sum(v) filter (where x > 0) f"
            + " from e group by window(ts, '1 minute'), k",
        "select bigint(window.end) t, upper(k) u, sum(v) + 1 n from e where v < 6 group by window(ts, '1 minute', '20 seconds', '5 seconds'), upper(k) having max(x) > 0",
        "select bigint(session_window.start) s, bigint(session_window.end) t, count(*) n from e group by session_window(ts, '45 seconds'), k",
        "select bigint(window.start) s, sum(n) n from (select window w, count(*) n from e group by window(ts, '10 seconds'), k) group by window(w.start, '1 minute')",
        "select bigint(window.start) s, max(n) n from (select window, count(*) n from e group by window(ts, '1 minute'), k) group by window",
        "select distinct k, tags from e union select k, array('p') from e",
        "select a.v, b.d from e a, e b where a.k = b.k and b.ts > a.ts and b.ts <= a.ts + interval 1 day",
        "select a.v, b.d from e a full join (select * from e where v > 2) b on a.k = b.k and a.v < 5 and a.ts between b.ts - interval 1 minute and b.ts",
        "select w.k, w.n, e.v from (select window.start s, window.end t, k, count(*) n from e group by window(ts, '1 minute'), k) w right join e on e.k = w.k and e.ts >= w.s and e.ts < w.t",
      })
  void equalsABatchQueryOverTheWholeStream(String sql) {
    assertThat(values(run(STATE, sql, 3)))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            new BatchOracle().table("e", COLUMNS, EVENTS).query(sql));
  }

  @Test
  void valuesThatRepeatOftenGiveSparksResults() {
    String sql =
        "select bigint(window.start) s, percentile(v, 0.3) p, mode(v) m, percentile_approx(v, 0.7, 20) a from (select ts, explode(array_repeat(v, v * 100)) v from e) group by window(ts, '365 days')";
    assertThat(values(run(STATE, sql, 3)))
        .isNotEmpty()
        .isEqualTo(new BatchOracle().table("e", COLUMNS, EVENTS).query(sql));
  }

  @Test
  void theFirstOfAWindowsRowsDoesNotDependOnBatches() {
    String sql =
        "select collect_list(k) ks from (select window w, k from e group by window(ts, '1 minute'), k) group by window(w.end, '1 hour')";
    assertThat(values(run(STATE, sql, 1)))
        .contains(json("{\"ks\": [\"a\", \"b\", \"a\"]}"))
        .containsExactlyInAnyOrderElementsOf(values(run(STATE, sql, 100)));
  }

  @Test
  void closedWindowsOfAChangingResultStayCountedAndShown() {
    String pipelines =
        """
        {"temp_table": "visits", "emit": "update", "sql": "select session_window, k, count(*) n from e where k = 'a' group by session_window(ts, '20 seconds'), k having count(*) < 2 or sum(v) = 1",
         "sinks": [{"type": "HBaseWrite", "dest": "latest", "rowkey": "k", "columns": ["n"]}]},
        {"sql": "select k, sum(n) n from visits group by k", "sinks": [{"type": "HBaseWrite", "dest": "sums", "rowkey": "k"}]}\
        """;
    String events =
        Stream.of("00:00", "00:05", "01:00", "02:00", "02:05")
            .map(time ->
                "{\"k\": \"a\", \"v\": %d, \"ts\": \"2024-03-30T10:%sZ\"}\n"
                    .formatted(time.equals("00:00") ? 1 : 0, time))
            .collect(Collectors.joining());
    assertThat(job(STATE, pipelines, 1).tryOn("e", events).lines())
        .map(row -> row.get("dest").asText() + " " + row.get("columns").elements().next())
        .containsExactlyInAnyOrder("latest 1", "sums 3");
  }

  @Test
  void daysAreThoseOfTheJobsZone() {
    String sql =
        "select string(window.start) s, bigint(window.end) - bigint(window.start) seconds, collect_list(v) vs from e where k = 'b' group by window(ts, '1 day')";
    assertThat(values(run(STATE + "\"timeZone\": \"Europe/Berlin\",", sql, 100)))
        .containsExactly(
            json("{\"s\": \"2024-03-30 00:00:00\", \"seconds\": 86400, \"vs\": [2]}"),
            json("{\"s\": \"2024-03-31 00:00:00\", \"seconds\": 82800, \"vs\": [5]}"),
            json("{\"s\": \"2024-04-01 00:00:00\", \"seconds\": 86400, \"vs\": [6]}"));
  }

  @Test
  void aGroupSendsATombstoneOnlyIfItWasSentBefore() {
    List<JsonNode> records =
        run(
                STATE,
                "select k, count(*) n from e where k is not null group by k having count(*) = 3",
                4)
            .lines();
    assertThat(records.stream().map(record -> record.get("value").toString()))
        .containsExactlyInAnyOrder("{\"k\":\"a\",\"n\":3}", "null", "{\"k\":\"b\",\"n\":3}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "select count(*) n from e group by window(ts + interval 1 hour, '1 minute') | Nothing says when a window",
        "select count(*) n from e group by window(ts, '1 fortnight') | cannot take '1 fortnight'",
        "select count(*) n from e group by window(ts, '1 minute', '1 hour') | no larger than the size",
        "select count(*) n from e group by window(ts, '1 day', '1 second') | more than 10000 windows",
        "select count(*) n from e group by rollup(window(ts, '1 minute'), k) | plain GROUP BY",
        "select a.v from e a join e b on a.k = b.k and b.ts >= a.ts | in both directions",
        "select a.v from e a join e b on a.ts between b.ts and b.ts + interval 1 minute | needs a key",
        "select rank() over (partition by k order by n) r from (select k, count(*) n from e group by window(ts, '1 minute'), k) | closed window",
        "select explode(array(k, 'x')) c, n from (select k, count(*) n from e group by k) | changing result",
      })
  void refusesWithTheRemedy(String sql, String message) {
    assertThat(run(STATE, sql, 100).failedWith(2)).contains(message);
  }

  @Test
  void aTimeThatIsMissingOrFarAheadIsABadRecord() {
    JobFixture job =
        job(STATE, pipeline("select count(*) n from e group by window(ts, '1 minute')"), 100);
    assertThat(job.tryOn("e", "{\"k\": \"a\"}").failedWith(1)).contains("'ts' is null", "offset 0");
    assertThat(job.tryOn("e", "{\"ts\": \"2999-01-01T00:00:00Z\"}").failedWith(1))
        .contains("more than a day ahead");
  }

  @Test
  void theWholeChainRuns() {
    String pipelines =
        """
        {"temp_table": "clean", "sql": "select upper(k) k, v, ts from e where v is not null and ts < '2024-03-31'"},
        {"temp_table": "sums", "sql": "select window, k, sum(v) total from clean group by window(ts, '1 minute'), k"},
        {"temp_table": "named", "sql": "select s.*, word from sums s left join (values ('A', 'first')) f(k, word) on f.k = s.k"},
        {"temp_table": "met", "sql": "select n.*, b.x from named n left join e b on upper(b.k) = n.k and b.ts between n.window.end and n.window.end + interval 10 seconds"},
        {"sql": "select concat_ws(' ', k, minute(window.start), total, word, x, p.name) line from met left join people p on p.rowkey = k", "sinks": [%1$s]},
        {"sql": "select concat('again ', total) line from sums where k = 'B'", "sinks": [%1$s]}\
        """
            .formatted(TO_KAFKA);
    String people =
        "\"tables\": [{\"type\": \"hbase\", \"name\": \"people\", \"columns\": \"rowkey string, name string\"}],";
    assertThat(
            values(
                job(STATE + people, pipelines, 3)
                    .tryOn("e", EVENTS, "people", "{\"rowkey\": \"B\", \"name\": \"Bo\"}")))
        .map(value -> value.get("line").asText())
        .containsExactlyInAnyOrder("A 0 1 first 2.0", "B 0 2 Bo", "A 1 6 first", "1 3", "again 2");
  }

  @Test
  void aggregatesFollowPartialUpdatesAndOtherAggregates() {
    String changes =
        """
        {"op_type": "I", "after": {"id": 1, "team": "a", "x": 1e20}}
        {"op_type": "I", "after": {"id": 2, "team": "a", "x": 1}}
        {"op_type": "I", "after": {"id": 3, "team": "b", "x": 2}}
        {"op_type": "U", "before": {"id": 3}, "after": {"id": 3, "team": "c"}}
        {"op_type": "D", "before": {"id": 1}}
        """;
    JobFixture job =
        new JobFixture(
            directory,
            """
            {"name": "j", %s "batch": {"maxRecords": 2},
             "sources": [{"topic": "t", "format": "json", "cdc": "ogg", "key": ["id"], "columns": "id int, team string, x double"}],
             "pipelines": [
              {"temp_table": "teams", "sql": "select team, sum(x) x, count(*) n from t group by team", "sinks": [{"type": "HBaseWrite", "dest": "teams", "rowkey": "team"}]},
              {"sql": "select concat('of ', n) size, count(*) teams from teams group by n", "sinks": [{"type": "HBaseWrite", "dest": "sizes", "rowkey": "size"}]}]}\
            """
                .formatted(STATE));
    assertThat(job.tryOn("t", changes).lines())
        .map(row ->
            row.get("rowkey").asText()
                + " "
                + row.get("columns").valueStream().map(JsonNode::asText).sorted().toList())
        .containsExactly("a [1, 1.0]", "c [1, 2.0]", "of 1 [2]");
    assertThat(job.tryOn("t", changes.lines().toList().get(3)).failedWith(1))
        .contains("has not seen whole", "'x'");
  }

  private Outcome run(String settings, String sql, int maxRecords) {
    return job(settings, pipeline(sql), maxRecords).tryOn("e", EVENTS);
  }

  private static String pipeline(String sql) {
    return "{\"sql\": \"" + sql + "\", \"sinks\": [" + TO_KAFKA + "]}";
  }

  private JobFixture job(String settings, String pipelines, int maxRecords) {
    return new JobFixture(
        directory,
        """
        {"name": "j", %s "batch": {"maxRecords": %d},
         "sources": [{"topic": "e", "format": "json", "columns": "%s", "watermark": {"column": "ts", "delay": "10s"}}],
         "pipelines": [%s]}\
        """
            .formatted(settings, maxRecords, COLUMNS, pipelines));
  }

  private static JsonNode json(String text) {
    return JobFixture.json(text);
  }

  private static List<JsonNode> values(Outcome outcome) {
    return outcome.lines().stream().map(line -> line.get("value")).toList();
  }
}
