package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MistakesTest {
  private static final String HBASE = "type: 'HBaseWrite', dest: 'd', ";
  private static final String KAFKA = "type: 'KafkaWrite', dest: 'd', ";

  static Stream<Arguments> inTheJob() {
    return Stream.of(
        arguments(
            Jobs.source("topic: 't', colums: 'a int'"),
            "2: Unknown key \"colums\". Did you mean \"columns\"?"),
        arguments(
            Jobs.source("Topic: 't', columns: 'a int'"),
            "2: Unknown key \"Topic\". Did you mean \"topic\"?"),
        arguments(
            Jobs.top("'batch.intervall': '1s'"),
            "1: Unknown key \"intervall\". Did you mean \"interval\"?"),
        arguments(
            Jobs.top("batchInterval: '1s'"),
            "1: Unknown key \"batchInterval\". Did you mean \"batch.interval\"?"),
        arguments(
            Jobs.sink(Jobs.SINK + ", colour: 1"),
            "3: Unknown key \"colour\". The keys here are type, dest, rows."),
        arguments(
            Jobs.top("\nname: 'k'"), "2: Repeated key \"name\": it is already set on line 1."),
        arguments(
            Jobs.top("batch: {interval: '1s'},\n'batch.interval': '2s'"),
            "2: Repeated key \"interval\""),
        arguments(Jobs.top("kafka: {a: 1,\na: 2}"), "2: Repeated key \"a\""),
        arguments(
            Jobs.top("piplines: [{sql: 'x', temp_table: 'x'}]"), "3: Repeated key \"pipelines\""),
        arguments(
            Jobs.top("kafka: {\na: '${NOT_SET_}'}"),
            "2: Invalid \"a\": the variable NOT_SET_ is not set"),
        arguments(
            Jobs.top("'batch.interval': 5"),
            "1: Invalid \"interval\": '5' is not a number with a unit"),
        arguments(
            Jobs.top("'batch.maxRecords': 0"),
            "1: Invalid \"maxRecords\": '0' is not a whole number above"),
        arguments(Jobs.top("batch: 5"), "1: Invalid \"batch\": expected an object"),
        arguments(Jobs.top("timeZone: 'CST'"), "1: Invalid \"timeZone\": 'CST' is not a time zone"),
        arguments(Jobs.top("offsets: {store: 'file'}"), "1: Missing \"path\": the file store"),
        arguments(Jobs.top("offsets: {store: 'hbase'}"), "1: Missing \"table\""),
        arguments(
            Jobs.top("offsets: {table: 'o'}"),
            "1: \"table\" applies only with \"store\": \"hbase\""),
        arguments(
            Jobs.top("offsets: {store: 'hbse', table: 'o'}"),
            "1: Invalid \"store\": 'hbse' is not one of kafka, hbase, file. Did you mean 'hbase'?"),
        arguments(Jobs.top("offsets: {start: 'batch:3'}"), "1: Invalid \"start\""),
        arguments(
            Jobs.top("onError: 'deadLetter'"),
            "1: Invalid \"onError\": 'deadLetter' is not one of fail, skip. To keep"),
        arguments(Jobs.top("onError: {deadLetter: 't'}"), "1: Dead letters cannot go to 't'"),
        arguments(
            Jobs.top("tables: [{name: 'c', columns: 'a int', encoding: {b: 'text'}}]"),
            "1: Invalid \"encoding\": the table has no column 'b'"),
        arguments(Jobs.top("tables: [{name: 'T'}]"), "1: The name 'T' is already used on line 2"),
        arguments(Jobs.top("functions: [{name: 'f'}]"), "1: Missing \"class\""),
        arguments(
            Jobs.top("functions: [{name: 'f', class: 'A'}, {name: 'F', class: 'B'}]"),
            "1: The function 'F' is already declared on line 1"),
        arguments(
            Jobs.top("tables: [{type: 'Hive', name: 'db.t', refresh: 'often'}]"),
            "1: Invalid \"refresh\""),
        arguments(
            Jobs.source(Jobs.SOURCE + ", watermark: {column: 'ts', delay: 'soon'}"),
            "2: Invalid \"delay\""),
        arguments(
            Jobs.top("").replace("sql:", "grouping: 'fields', sql:"),
            "3: Invalid \"grouping\": 'fields' is not one of none, shuffle, global. To group by"));
  }

  static Stream<Arguments> inSourcesAndSinks() {
    return Stream.of(
        arguments(Jobs.source("topic: 't'"), "2: Missing \"columns\""),
        arguments(
            Jobs.source("topic: 'a b', columns: 'a int'"),
            "2: Invalid \"topic\": 'a b' is not a topic name"),
        arguments(
            Jobs.source("topic: 't', format: 'avor', registry: {url: 'http://r'}"),
            "2: Invalid \"format\""),
        arguments(Jobs.source("topic: 't', format: 'avro'"), "2: Missing \"schema\""),
        arguments(
            Jobs.source("topic: 't', schema: 'gone'"),
            "2: Invalid \"schema\": cannot read gone: there is no such file."),
        arguments(Jobs.source(Jobs.SOURCE + ", cdc: 'canal'"), "2: Missing \"key\""),
        arguments(
            Jobs.source(Jobs.SOURCE + ", key: ['id']"), "2: \"key\" applies only with \"cdc\""),
        arguments(
            Jobs.source(Jobs.SOURCE + ", delimiter: ';'"), "2: \"delimiter\" applies only with"),
        arguments(
            Jobs.source(Jobs.SOURCE + ", format: 'csv', cdc: 'ogg', key: 'id'"),
            "2: This \"cdc\" envelope needs"),
        arguments(
            Jobs.sink("type: 'HBaseWriter', dest: 'd'"),
            "3: Invalid \"type\": 'HBaseWriter' is not one of"),
        arguments(
            Jobs.sink("type: 'KafkaComit', dest: 'd'").replace("name: 'j',", ""),
            "3: Invalid \"type\""),
        arguments(Jobs.sink("dest: 'd'"), "3: Missing \"type\""),
        arguments(
            Jobs.sink(HBASE + "join: {source: 's', joinKeys: [{rkey: 'a'}]}"),
            "3: Missing \"lkey\""),
        arguments(
            Jobs.sink(KAFKA + "format: 'text', cdc: 'canal'"),
            "3: \"cdc\" applies only with \"format\": \"json\""),
        arguments(
            Jobs.sink(KAFKA + "join: {source: 's', joinKeys: [{lkey: 'a'}]}"),
            "3: Missing \"rowkey\""),
        arguments(Jobs.top("").replace("name: 'j',", ""), "1: Missing \"name\""),
        arguments(Jobs.top("").replace("'j'", "'../j'"), "1: Invalid \"name\""));
  }

  static Stream<Arguments> inTheSyntax() {
    return Stream.of(
        arguments(
            "{name: 'a\nb'\n sources: []}", "3: Cannot parse the JSON: Unexpected character ('s'"),
        arguments("{name: 'a',\n sources: [", "2: Cannot parse the JSON: the text ends too early"),
        arguments(
            "{a: '\\d'}",
            "1: Cannot parse the JSON: Unrecognized character escape 'd' (code 100). Write a backslash as \\\\."),
        arguments("{}\n{}", "2: Cannot parse the JSON: there is more after"),
        arguments("", "1: Cannot parse the JSON: a job file is one object"),
        arguments(
            "{a: " + "[".repeat(100_000),
            "1: Cannot parse the JSON: values nest deeper than the limit of 32"),
        arguments(
            Jobs.top("timeZone: '" + "${".repeat(100_000) + "'"),
            "1: Invalid \"timeZone\": it holds more than the limit of 500"),
        arguments(
            " ".repeat(Resources.MAX_BYTES + 1),
            " Cannot load the job: cannot read job.json: it is larger than the limit of 8 MiB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource({"inTheJob", "inSourcesAndSinks", "inTheSyntax"})
  void oneMistakeGivesOneProblem(String text, String expected) {
    assertThat(Jobs.problems(text)).singleElement().asString().startsWith("job.json:" + expected);
  }

  @Test
  void reportsEverythingInOrderAndKeepsWhatIsSound() {
    String text =
        """
        {pipelines: [
          {sql: 'select 1', temp_table: 'good', sinks: [{type: 'HBaseWrite'}, {type: 'Console'}]},
          {sqlFile: 'gone.sql', temp_table: 'lost'}],
         name: 'j', timeZone: 'Mars',
         sources: [{topic: 'a', colums: 'id int'},
           {topic: 'b', format: 'xml', cdc: 'canal'}],
         tables: [{name: 'c', columns: 'id'}]}\
        """;

    Loaded loaded = Jobs.read(text, Map.of());

    assertThat(loaded.problems())
        .extracting(problem -> problem.place().line())
        .containsExactly(2, 3, 4, 5, 6, 6, 7);
    assertThat(loaded.brokenNames()).containsExactly("b", "c", "lost");
    assertThat(loaded.job().sources()).extracting(SourceConf::table).containsExactly("a");
    assertThat(loaded.job().pipelines()).extracting(PipelineConf::name).containsExactly("good");
    assertThat(loaded.job().pipelines().get(0).sinks())
        .extracting(SinkConf::dest)
        .containsExactly("console");
  }

  @Test
  void aDamagedJobGivesProblemsAndNeverAnException() {
    List<String> values =
        List.of("null", "5", "''", "[]", "{}", "[null]", "[[1]]", "{a: {}}", "'x'", "true");
    String[] tokens = ReferenceTest.FULL_JOB.split("(?<=\": )|(?=[,}])");
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      String[] damaged = tokens.clone();
      int at = random.nextInt(damaged.length);
      String value = values.get(random.nextInt(values.size()));
      damaged[at] = damaged[at].endsWith(": ") ? damaged[at] + value + ", \"sourcez\": " : value;

      Loaded loaded = Jobs.read(String.join("", damaged), ReferenceTest.FILES);

      assertThat(loaded.job().offsets().start()).as("round %d", round).isNotNull();
      refused += loaded.problems().isEmpty() ? 0 : 1;
    }
    assertThat(refused).as("damage is mostly, but not always, a mistake").isBetween(750, 1499);
  }
}
