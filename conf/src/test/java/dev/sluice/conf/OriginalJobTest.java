package dev.sluice.conf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OriginalJobTest {
  private static final Path JOB =
      Path.of(
          System.getProperty("sluice.root"),
          "../shared/data/original-job/stream_pipline_config.json");

  @Test
  void loadsUnchanged() {
    assumeTrue(Files.exists(JOB), "The sample job is not at " + JOB);
    Map<String, String> files =
        Map.of(
            "/tmp/kfaka_prop_file1", "bootstrap.servers=a:9092 \r\ngroup.id=old\r\n",
            "/tmp/kafka_prop_file2", "bootstrap.servers=b:9092",
            "/tmp/avro_schema_file1", "{}",
            "/tmp/data_schema_file2", "a:int,b:string\n");

    Job job =
        JobFile.load(
            JOB.toString(),
            Map.of(),
            file ->
                files.containsKey(file)
                    ? files.get(file).getBytes(UTF_8)
                    : Resources.local().read(file));

    assertThat(job.name()).isEqualTo("kakfa_commit_table");
    assertThat(job.groupId()).isEqualTo("old");
    assertThat(job.sources().get(0).kafka()).containsEntry("bootstrap.servers", "a:9092");
    assertThat(job.sources().get(0).avroSchema()).contains("{}");
    assertThat(job.sources().get(1).format()).isEqualTo(Format.DELIMITED);
    assertThat(job.sources().get(1).columns()).hasToString("[a int, b string]");
    PipelineConf pipeline = job.pipelines().get(0);
    assertThat(pipeline.sqlPlace(3).line()).isEqualTo(29);
    assertThat(pipeline.sinks()).hasSize(1);
    HBaseSinkConf sink = (HBaseSinkConf) pipeline.sinks().get(0);
    assertThat(sink.place("dest").line()).isEqualTo(37);
    assertThat(sink.join().orElseThrow().keys())
        .extracting(JoinKey::lkey, JoinKey::rkey)
        .containsExactly(tuple("f:uid", "f:uid_1"), tuple("f:grade", "f:grade_1"));
  }
}
