package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job file of the system that Sluice replaces, as its author published it. */
class OriginalJobIT {
  private static final long TIME = 1_700_000_000_000L;

  @TempDir Path directory;

  @Test
  void runsWithOnlyItsFourPathsChanged() throws Exception {
    Path schemaFile = JobFixture.data("original-job/composed.avsc");
    Sandbox sandbox = Sandbox.shared().startBoth();
    KafkaServers kafka = sandbox.kafka();
    HBaseServer hbase = sandbox.hbase();
    JobFixture job =
        new JobFixture(
            directory,
            Files.readString(JobFixture.data("original-job/stream_pipline_config.json"))
                .replace("/tmp/kfaka_prop_file1", "kafka.properties")
                .replace("/tmp/kafka_prop_file2", "kafka.properties")
                .replace("/tmp/avro_schema_file1", schemaFile.toString())
                .replace("/tmp/data_schema_file2", "columns.txt"));
    job.write(
        "kafka.properties",
        "bootstrap.servers=" + kafka.bootstrapServers() + "\nenable.auto.commit=true\n");
    job.write("columns.txt", "a:int,b:string");
    job.write(
        "hbase-site.xml",
        "<configuration><property><name>hbase.zookeeper.quorum</name><value>%s</value></property></configuration>"
            .formatted(hbase.quorum()));
    kafka.createTopic("topic_name1", 1);
    hbase.createTable("hbase_write_table_1");
    hbase.createTable("hbase_join_table_1");
    hbase.put(
        "hbase_join_table_1",
        "u1_ann",
        Map.of(
            "f:uid",
            "old-1".getBytes(UTF_8),
            "f:grade",
            Bytes.toBytes(77L),
            "f:other",
            new byte[1]));

    Schema schema = new Schema.Parser().setValidateDefaults(false).parse(schemaFile.toFile());
    for (byte[] change :
        new byte[][] {
          change(schema, "I", "u1", "ann", 1),
          change(schema, "I", "u2", "bob", 2),
          change(schema, "I", "u3", "cy", null),
          change(schema, "U", "u1", "ann", 5),
          change(schema, "D", "u2", "bob", 2)
        }) {
      kafka.producer().send(new ProducerRecord<>("topic_name1", 0, TIME, null, change)).get();
    }

    // HBase is found as on a cluster: by the hbase-site.xml on the class path.
    try (Bundle run = new Bundle(job.file(), Map.of(), "run", "--until-caught-up")) {
      run.awaitExit(0);
    }

    Map<String, Map<String, byte[]>> rows = hbase.rows("hbase_write_table_1");
    assertThat(rows).containsOnlyKeys("u1_ann", "u3_cy");
    assertThat(rows.get("u1_ann"))
        .usingRecursiveComparison()
        .ignoringCollectionOrder()
        .isEqualTo(
            Map.of(
                "f:uid", Bytes.toBytes("u1"),
                "f:nick", Bytes.toBytes("ann"),
                "f:grade", Bytes.toBytes(5),
                "f:joinkey1", Bytes.toBytes("default"),
                "f:const_1", Bytes.toBytes(1),
                "f:t_par", Bytes.toBytes(0),
                "f:t_off", Bytes.toBytes(3L),
                "f:timestamp", Bytes.toBytes(TIME),
                "f:uid_1", Bytes.toBytes("old-1"),
                "f:grade_1", Bytes.toBytes(77L)));
    assertThat(rows.get("u3_cy"))
        .containsOnlyKeys(
            "f:uid", "f:nick", "f:joinkey1", "f:const_1", "f:t_par", "f:t_off", "f:timestamp");
    assertThat(kafka.committed("kakfa_commit_table"))
        .isEqualTo(Map.of(new TopicPartition("topic_name1", 0), 5L));
  }

  private static byte[] change(
      Schema schema, String operation, String uid, String nick, Integer grade) throws IOException {
    GenericRecord image =
        new GenericData.Record(schema.getField("before").schema().getTypes().get(1));
    image.put("uid", uid);
    image.put("nick", nick);
    image.put("grade", grade);
    GenericRecord change = new GenericData.Record(schema);
    change.put("table", "users");
    change.put("op_type", operation);
    change.put(operation.equals("D") ? "before" : "after", image);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(schema).write(change, encoder);
    return bytes.toByteArray();
  }
}
