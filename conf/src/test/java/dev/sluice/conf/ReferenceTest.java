package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReferenceTest {
  private static final Path DOCS = Path.of(System.getProperty("sluice.root"), "docs");

  static final Map<String, String> FILES = Map.of("u.avsc", "{}", "k.properties", "a=b");
  static final String FULL_JOB =
      """
      {"name": "j", "kafka": {"acks": 1}, "batch.interval": "${I:-2s}", "timeZone": "UTC",
       "offsets": {"store": "HBase", "table": "o", "start": "2h"}, "onError": {"deadLetter": "dead"},
       "state": {"path": "s"},
       "sources": [
         {"topic": "o", "cdc": "debezium", "key": ["id"], "columns": "id int", "computed": {"a": "1"}},
         {"topic": "c", "format": "csv", "delimiter": ";", "quote": "'", "columns": "id int"},
         {"topic": "u", "format": "avro", "schema": "u.avsc", "registry": {"url": "http://r"},
          "prop": {"type": "file", "path": "k.properties"}, "onError": "skip"}],
       "tables": [{"type": "hbase", "name": "t", "columns": "a int", "encoding": {"a": "hbase-spark"},
                   "cache": {"rows": 5}}],
       "piplines": [{"sql": "select 1", "temp_table": "x", "scope": "batch", "sinks": [
         {"type": "HBaseWrite", "dest": "t", "opColumn": null,
          "join": {"source": "t", "joinKeys": [{"lkey": "f:a"}]}},
         {"type": "kafkawrite", "dest": "out", "delivery": "${D:-exactly-once}"},
         {"type": "KafkaCommit", "dest": "j", "join": null, "rowkey": null}]}]}
      """;

  @Test
  void theCommittedFilesFollowTheDeclarations() throws IOException {
    assertCurrent("job.schema.json", JobSchema.text());
    assertCurrent("job-reference.md", JobReference.text());
  }

  @Test
  void everySettingIsDescribed() {
    assertThat(
            JobReference.sections().stream().flatMap(section -> section.settings.values().stream()))
        .isNotEmpty()
        .allSatisfy(setting -> assertThat(setting.description).as(setting.key).endsWith("."));
  }

  @Test
  void theSchemaAgreesWithTheLoader() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(JobSchema.text());
    assertThat(Jobs.read(FULL_JOB, FILES).problems()).isEmpty();
    assertThat(schema.validate(FULL_JOB, InputFormat.JSON)).isEmpty();

    for (String word :
        new String[] {
          "debezium", "hbase-spark", "lkey", "kafkawrite", "rows", "skip", "batch.interval"
        }) {
      String misspelt = FULL_JOB.replace('"' + word, "\"x" + word);
      assertThat(Jobs.read(misspelt, FILES).problems()).as(word).isNotEmpty();
      assertThat(schema.validate(misspelt, InputFormat.JSON)).as(word).isNotEmpty();
    }
  }

  private static void assertCurrent(String name, String expected) throws IOException {
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(DOCS.resolve(name), expected);
    }
    assertThat(Files.readString(DOCS.resolve(name)).replace("\r\n", "\n"))
        .withFailMessage(
            "docs/%s is stale. Run: mvn -pl conf test -Dtest=ReferenceTest -Dregenerate", name)
        .isEqualTo(expected);
  }
}
