package dev.sluice.conf;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFileTest {
  @Test
  void fillsInDefaults() {
    Job job = JobFile.parse(Jobs.sink("type: 'HBaseWrite', dest: 'd'"));

    assertThat(job.groupId()).isEqualTo("j");
    assertThat(job.timeZone()).isEqualTo(ZoneId.of("UTC"));
    assertThat(job.batch().interval()).hasSeconds(1);
    assertThat(job.batch().retryFor()).hasMinutes(5);
    assertThat(job.batch().maxRecords()).isEmpty();
    assertThat(job.offsets().store()).isEqualTo(OffsetsConf.Store.KAFKA);
    assertThat(job.offsets().keep()).hasHours(24);
    assertThat(job.offsets().start().kind()).isEqualTo(Position.Kind.EARLIEST);
    assertThat(job.offsets().onDataLoss()).isEqualTo(OffsetsConf.OnDataLoss.FAIL);
    assertThat(job.sources().get(0).table()).isEqualTo("t");
    assertThat(job.sources().get(0).onError().action()).isEqualTo(OnError.Action.FAIL);
    HBaseSinkConf sink = (HBaseSinkConf) Jobs.firstSink(job);
    assertThat(sink.family()).isEqualTo("f");
    assertThat(sink.encoding("a")).isEqualTo(Encoding.BINARY);
    assertThat(sink.nulls()).isEqualTo(HBaseSinkConf.Nulls.CLEAR);
    assertThat(sink.delete()).isEqualTo(HBaseSinkConf.DeleteScope.COLUMNS);
    assertThat(sink.ignoresOperation()).isFalse();
  }

  @Test
  void readsJsonAsPeopleTypeIt() {
    String text =
        """
        \uFEFF{ // a comment
          "name": "j", /* another */
          "batch.interval": "250 MS", "batch": {"maxRecords": 1000,},
          "timeZone": "europe/paris", "offsets": null,
          "sources": [{"type": "Kafka", "topic": "t", "format": "CSV", "columns": "a int",},],
          "piplines": [{"sql": "select a
        \tfrom t;",
            "sinks": [{"type": "hbasewrite", "dest": "d", "opColumn": null, "ttl": null}]}],
        }
        """;
    for (String lineEnd : new String[] {"\n", "\r\n", "\r"}) {
      Job job = JobFile.parse(text.replace("\n", lineEnd));

      assertThat(job.batch().interval()).hasMillis(250);
      assertThat(job.batch().maxRecords()).hasValue(1000);
      assertThat(job.timeZone()).isEqualTo(ZoneId.of("Europe/Paris"));
      assertThat(job.sources().get(0).format()).isEqualTo(Format.DELIMITED);
      assertThat(job.pipelines().get(0).sql()).isEqualTo("select a\n\tfrom t");
      assertThat(job.pipelines().get(0).sqlPlace(2).line()).isEqualTo(7);
      HBaseSinkConf sink = (HBaseSinkConf) Jobs.firstSink(job);
      assertThat(sink.place("dest").line()).isEqualTo(8);
      assertThat(sink.ignoresOperation()).isTrue();
      assertThat(sink.ttl()).isEmpty();
    }
  }

  @Test
  void substitutesVariables() {
    String top =
        """
        batch: {maxRecords: '${N}'},
        kafka: {a: '${A}-${A}', b: '${UNSET_:-x:1}', c: '$${A}', d: 'pa$$word', e: '${UNSET_:-${A}}',
                f: '${RAW}', g: '${EMPTY:-y}', h: '${PATH}', i: 5, j: true, k: '${file:${A}.txt}'}\
        """;
    Map<String, String> variables = Map.of("N", "7", "A", "v", "RAW", "\"${A}", "EMPTY", "");

    Job job = JobFile.parse(Jobs.top(top), variables, Jobs.files(Map.of("v.txt", "s3 cret\r\n")));

    assertThat(job.batch().maxRecords()).hasValue(7);
    assertThat(job.kafka())
        .containsExactly(
            entry("a", "v-v"),
            entry("b", "x:1"),
            entry("c", "${A}"),
            entry("d", "pa$$word"),
            entry("e", "v"),
            entry("f", "\"${A}"),
            entry("g", "y"),
            entry("h", System.getenv("PATH")),
            entry("i", "5"),
            entry("j", "true"),
            entry("k", "s3 cret"));
  }

  @Test
  void prefersSetVariablesToTheEnvironment() {
    Job job =
        JobFile.parse(Jobs.top("kafka: {a: '${PATH}'}"), Map.of("PATH", "mine"), Resources.local());

    assertThat(job.kafka()).containsEntry("a", "mine");
  }

  @Test
  void resolvesPathsAgainstAJobAtAUri() {
    String text =
        """
        {name: 'j', 'state.path': 'state', onError: {deadLetter: './dead'},
         sources: [{topic: 't', schema: 'schemas/t.txt'}],
         pipelines: [{sqlFile: '/sql/q.sql', temp_table: 'q'}]}\
        """;
    Resources files =
        Jobs.files(
            Map.of(
                "hdfs://nn/jobs/j.json",
                text,
                "hdfs://nn/jobs/schemas/t.txt",
                "a:int",
                "/sql/q.sql",
                "select\n${X}"));

    Job job = JobFile.load("hdfs://nn/jobs/j.json", Map.of("X", "a"), files);

    assertThat(job.offsets().store()).isEqualTo(OffsetsConf.Store.FILE);
    assertThat(job.offsets().path()).isEqualTo("hdfs://nn/jobs/state/offsets");
    assertThat(job.sources().get(0).onError().deadLetter()).isEqualTo("hdfs://nn/jobs/dead");
    assertThat(job.sources().get(0).onError().toDirectory()).isTrue();
    assertThat(job.pipelines().get(0).sql()).isEqualTo("select\na");
    assertThat(job.pipelines().get(0).sqlPlace(2)).hasToString("/sql/q.sql:2");
  }

  @Test
  void keepsDirectoriesBesideALocalJobLocal(@TempDir Path temp) throws IOException {
    Path directory = Files.createDirectory(temp.resolve("my jobs"));
    Files.writeString(directory.resolve("t.txt"), "a int");
    Path file =
        Files.writeString(
            directory.resolve("j.json"),
            Jobs.text(
                "offsets: {store: 'file', path: 'o'}", "topic: 't', schema: 't.txt'", Jobs.SINK));

    assertThat(JobFile.load(file.toString(), Map.of(), Resources.local()).offsets().path())
        .isEqualTo("file:" + directory.resolve("o"));
    assertThat(
            JobFile.load(file.toUri().toString(), Map.of(), Resources.local())
                .sources()
                .get(0)
                .columns())
        .hasToString("[a int]");
  }

  @Test
  void namesTheCauseWhenAFileIsNotUtf8() {
    assertThatThrownBy(
            () -> JobFile.load("j.json", Map.of(), file -> Jobs.top("").getBytes(UTF_16)))
        .hasMessageContaining("not UTF-8 text. Save it as UTF-8");
  }

  @Test
  void sinksInheritFromTheDeclaredTable() {
    Job job =
        JobFile.parse(
            Jobs.text(
                "onError: 'skip', tables: [{name: 'D', table: 'ns:d', family: 'g', encoding: {a: 'text', '*': 'flink'}}]",
                Jobs.SOURCE,
                "type: 'HBaseWrite', dest: 'd', encoding: {'g:b': 'HBASE_SPARK'}"));

    HBaseSinkConf sink = (HBaseSinkConf) Jobs.firstSink(job);
    assertThat(sink.table()).isEqualTo("ns:d");
    assertThat(sink.family()).isEqualTo("g");
    assertThat(sink.encoding("A")).isEqualTo(Encoding.TEXT);
    assertThat(sink.encoding("b")).isEqualTo(Encoding.HBASE_SPARK);
    assertThat(sink.encoding("other:b")).isEqualTo(Encoding.FLINK);
    assertThat(sink.onError().action()).isEqualTo(OnError.Action.SKIP);
  }

  @Test
  void layersClientProperties() {
    String source = Jobs.SOURCE + ", prop: {'bootstrap.servers': 'in', 'group.id': 'g', a: 2}";
    String sink = "type: 'KafkaWrite', dest: 'out'";
    Job withBrokers =
        JobFile.parse(Jobs.text("kafka: {'bootstrap.servers': 'main', a: 1, b: 1}", source, sink));
    Job without = JobFile.parse(Jobs.text("", source, sink));

    assertThat(withBrokers.sources().get(0).kafka()).contains(entry("a", "2"), entry("b", "1"));
    assertThat(withBrokers.groupId()).isEqualTo("g");
    assertThat(((KafkaSinkConf) Jobs.firstSink(withBrokers)).kafka())
        .containsEntry("bootstrap.servers", "main");
    assertThat(((KafkaSinkConf) Jobs.firstSink(without)).kafka())
        .containsEntry("bootstrap.servers", "in");
  }

  @Test
  void readsTheStartInTheJobsZone() {
    Job job = JobFile.parse(Jobs.top("timeZone: '+08:00', 'offsets.start': '2024-01-02 08:00'"));

    assertThat(job.offsets().start().time()).isEqualTo(Instant.parse("2024-01-02T00:00:00Z"));
  }

  @Test
  void survivesTheTripToAnExecutor() {
    Job job =
        JobFile.parse(
            Jobs.text(
                "tables: [{name: 'c', columns: 'rowkey string', cache: {ttl: '1h30m'}}], onError: {deadLetter: 'dead'}",
                "topic: 't', format: 'avro', registry: {url: 'https://me:p%40ss@my_host:8081/'}, cdc: 'ogg', key: 'a, b', computed: {x: 'a'}",
                "type: 'KafkaWrite', dest: 'o', key: 'a', join: {source: 'c', joinKeys: [{lkey: 'f:a'}]}"));

    Job copy = SerializationUtils.roundtrip(job);

    RegistryConf registry = copy.sources().get(0).registry().orElseThrow();
    assertThat(registry.url()).isEqualTo("https://my_host:8081");
    assertThat(registry.user()).contains("me");
    assertThat(registry.password()).contains("p@ss");
    assertThat(registry.subject()).isEqualTo("t-value");
    assertThat(copy.sources().get(0).framing()).isEqualTo(Framing.CONFLUENT);
    assertThat(copy.sources().get(0).key()).containsExactly("a", "b");
    assertThat(copy.tables().get(0).cache().orElseThrow().ttl()).isEqualTo(Duration.ofMinutes(90));
    assertThat(Jobs.firstSink(copy).join().orElseThrow().keys().get(0).rkey()).isEqualTo("f:a");
    assertThat(Jobs.firstSink(copy).onError().toDirectory()).isFalse();
  }
}
