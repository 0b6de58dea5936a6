package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckIT {
  @TempDir Path directory;

  @Test
  void reportsEveryMistakeAtOnceWithItsLine() {
    String errors =
        new JobFixture(
                directory,
                """
                {"name": "j", "kafka": {"bootstrap.servers": "127.0.0.1:1"},
                 "timezone": "UTC", "bacth": {},
                 "sources": [
                  {"topic": "orders", "format": "json", "columns": "id string, amount int"},
                  {"topic": "typo", "format": "json", "columns": "id strng"},
                  {"topic": "odd", "format": "jsno", "columns": "id string"}],
                 "pipelines": [
                  {"sql": "select id,
                                  amonut
                           from orders", "temp_table": "broken", "sinks": [{"type": "Console"}]},
                  {"sql": "select * from broken", "sinks": [{"type": "Console"}]},
                  {"sql": "select * from odd join typo", "sinks": [{"type": "Console"}]},
                  {"sql": "selec id from orders", "sinks": [{"type": "Console"}]},
                  {"sql": "select count(*) from orders", "temp_table": "counted"},
                  {"sql": "select * from counted", "sinks": [{"type": "Console"}]},
                  {"sql": "select id, amount from orders",
                   "sinks": [{"type": "HBaseWrite", "dest": "t",
                              "rowkey": "key"}]}]}\
                """)
            .sluice("check")
            .failedWith(2);
    List<String> lines =
        errors
            .lines()
            .filter(line -> line.contains("job.json:"))
            .filter(line -> !line.contains("timezone"))
            .toList();
    assertThat(lines)
        .as(errors)
        .satisfiesExactly(
            line -> assertThat(line).contains("job.json:2:", "bacth", "batch"),
            line -> assertThat(line).contains("job.json:5:", "strng"),
            line -> assertThat(line).contains("job.json:6:", "jsno"),
            line -> assertThat(line).contains("job.json:9:", "amonut"),
            line -> assertThat(line).contains("job.json:13:", "selec"),
            line -> assertThat(line).contains("job.json:14:", "GROUP BY"),
            line -> assertThat(line).contains("job.json:18:", "'key'", "id, amount"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select id, n from events | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id'} | drops the op_type",
        "select id, op_type from events | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id'} | nothing to write but the row key",
        "select id, n, n `f:n`, op_type from events | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id'} | Two columns",
        "select id, cast(n as bigint) n, op_type from events | {'type': 'HBaseWrite', 'dest': 'known', 'rowkey': 'id'} | declared as int",
        "select * from events | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id', 'timestamp': 'n'} | Cast it to timestamp",
        "select * from events | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id', 'encoding': {'m': 'text'}} | names the column 'm'",
        "select * from events | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id'}, {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id', 'nulls': 'keep'} | the same settings",
        "select * from events | {'type': 'KafkaWrite', 'dest': 't', 'headers': 'n'} | map of strings",
        "select * from people | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'name'} | whole key",
        "select concat(id, name) k, part from people | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'k'} | whole key",
        "select * from people | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id'} | whole key",
        "select concat(id, part, current_date()) k, name from people | {'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'k'} | whole key",
        "select * from events | {'type': 'KafkaWrite', 'dest': 't', 'onError': {'deadLetter': 'events'}} | read them again",
        "select id, name from people | {'type': 'KafkaWrite', 'dest': 't'} | drops the key",
        "select name, count(*) n from people group by name | {'type': 'Console'} | keeps state",
      })
  void namesASinksMistake(String sql, String sinks, String message) {
    assertThat(job(sql, sinks).sluice("check").failedWith(2)).contains(message);
  }

  @Test
  void acceptsASoundJob() {
    String sink = "{'type': 'HBaseWrite', 'dest': 'known', 'rowkey': 'id', 'opColumn': null}";
    assertThat(job("select id, n from events;", sink).sluice("check").succeeded().out())
        .contains("no mistakes");
  }

  private JobFixture job(String sql, String sinks) {
    return new JobFixture(
        directory,
        """
        {"name": "j",
         "sources": [{"topic": "events", "format": "json", "columns": "id string, n int, op_type string"},
           {"topic": "people", "format": "json", "cdc": "debezium", "key": ["id", "part"], "columns": "id int, part int, name string"}],
         "tables": [{"type": "hbase", "name": "known", "columns": "rowkey string, n int"}],
         "pipelines": [{"sql": "%s", "sinks": [%s]}]}\
        """
            .formatted(sql, sinks.replace('\'', '"')));
  }
}
