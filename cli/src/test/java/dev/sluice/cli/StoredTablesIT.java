package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A topic and an HBase table that only a real metastore knows of. */
@Tag("slow")
@ExtendWith(EmbeddedHive.class)
class StoredTablesIT extends LiveCase {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "change", "fields": [
        {"name": "op_type", "type": "string"},
        {"name": "before", "type": {"type": "record", "name": "user", "fields": [
          {"name": "uid", "type": "string"}, {"name": "grade", "type": "int"}]}},
        {"name": "after", "type": "user"}]}\
      """;

  /** Spark's parser has no STORED BY, and {@code storage_handler} is what that clause stores. */
  private static final String TABLES =
      """
      create external table # (op_type string, `before.uid` string, `after.uid` string, `after.grade` int)
      stored as textfile location '%1$s'
      tblproperties ("storage_handler" = "org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler",
        "spark.dialect.storage.type" = "kafka", "spark.dialect.kafka.data.format" = "avro",
        "spark.dialect.kafka.data.schema" = "users.avsc", "spark.dialect.kafka.prop.file" = "kafka.properties",
        "spark.dialect.kafka.window.duration" = "5");
      create external table shop.#_graded (rowkey string, label string)
      stored as textfile location '%1$s'
      tblproperties ("spark.dialect.storage.type" = "hbase", "encoding" = "text");
      create table shop.#_labels stored as orc as values (1, 'low'), (2, 'high') as t(grade, label);
      """;

  @Test
  void areUsedByNameBesideAHiveTable() throws IOException {
    Path location = Files.createDirectory(directory.resolve("stored"));
    Files.writeString(location.resolve("users.avsc"), SCHEMA);
    Files.writeString(
        location.resolve("kafka.properties"), "bootstrap.servers=" + kafka.bootstrapServers());
    EmbeddedHive.sql(TABLES.formatted(location.toUri()).replace("#", name));
    kafka.createTopic(name, 1);
    hbase.createTable(name + "_graded", "f");
    change("I", "a", 1);
    change("I", "b", 1);
    change("U", "a", 2);
    change("D", "b", 1);
    kafka.producer().flush();

    new JobFixture(
            directory,
            """
            {"name": "#", "hbase": {"hbase.zookeeper.quorum": "%s"},
             "pipelines": [{"sql": "select op_type, if(op_type = 'D', `before.uid`, `after.uid`) rowkey, label
                                    from # u left join shop.#_labels l on l.grade = u.`after.grade`",
                            "sinks": [{"type": "HBaseWrite", "dest": "shop.#_graded", "rowkey": "rowkey"}]}]}\
            """
                .formatted(hbase.quorum())
                .replace("#", name))
        .catchUp()
        .succeeded();

    assertThat(hbase.textRows(name + "_graded")).isEqualTo(Map.of("a", Map.of("f:label", "high")));
  }

  private void change(String operation, String uid, int grade) throws IOException {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    String user = "{\"uid\": \"%s\", \"grade\": %d}".formatted(uid, grade);
    String json =
        "{\"op_type\": \"%s\", \"before\": %s, \"after\": %s}".formatted(operation, user, user);
    Object record =
        new GenericDatumReader<>(schema).read(null, DecoderFactory.get().jsonDecoder(schema, json));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(schema).write(record, encoder);
    kafka.producer().send(new ProducerRecord<>(name, bytes.toByteArray()));
  }
}
