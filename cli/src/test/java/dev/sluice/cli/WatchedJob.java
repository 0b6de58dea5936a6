package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/**
 * A job with a lookup and a window, and with a password in every place that takes one. Its broker
 * and its registry check theirs. No name or value is one that Spark would hide by itself.
 */
final class WatchedJob implements AutoCloseable {
  /** A part of every password. */
  static final String PLANTED = "Qz7vK";

  static final String USER = "watched";
  static final String KAFKA_PASSWORD = PLANTED + "-kafka";
  static final long FIRST_EVENT = 1_700_000_000_000L;
  private static final String SCHEMA =
      """
      {"type": "record", "name": "View", "fields": [{"name": "k", "type": "string"}, {"name": "millis", "type": "long"}]}\
      """;

  final String name = JobFixture.unique("watched");
  final GuardedRegistry registry = new GuardedRegistry("etl:" + PLANTED + "-registry", SCHEMA);
  final JobFixture file;
  private final KafkaServers kafka;

  WatchedJob(Path directory, KafkaServers kafka, HBaseServer hbase) throws IOException {
    this.kafka = kafka;
    for (String topic : List.of(name, name + "_counts")) {
      kafka.createTopic(topic, 1);
      kafka.grant(USER, ResourceType.TOPIC, topic, AclOperation.READ, AclOperation.WRITE);
    }
    kafka.grant(USER, ResourceType.GROUP, name, AclOperation.READ);
    hbase.createTable(name);
    hbase.createTable(name + "_users");
    for (int user = 0; user < 8; user++) {
      hbase.put(name + "_users", "u" + user, Map.of("f:city", "Oslo".getBytes(UTF_8)));
    }
    file =
        new JobFixture(
            directory,
            """
            {"name": "#", "state": {"path": "state", "buckets": 2}, "onError": "skip",
             "kafka": {"bootstrap.servers": "%1$s", "security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN",
               "sasl.jaas.config": "org.apache.kafka.common.security.plain.PlainLoginModule required username='%2$s' password='${LOGIN}';",
               "ssl.truststore.password": "%3$s-inline"},
             "hbase": {"hbase.zookeeper.quorum": "%4$s", "hbase.rpc.tls.truststore.password": "${file:hbase.txt}"},
             "sources": [{"topic": "#", "table": "views", "format": "avro", "registry": {"url": "${REGISTRY}"},
               "prop": {"type": "file", "path": "views.properties"},
               "computed": {"ts": "timestamp(millis / 1000)"}, "watermark": {"column": "ts", "delay": "1s"}}],
             "tables": [{"type": "hbase", "name": "users", "table": "#_users", "columns": "rowkey string, city string"}],
             "pipelines": [
               {"sql": "select k, md5(concat(k, '${SALT_PWD}')) alias from views", "temp_table": "masked"},
               {"sql": "select k, alias, city from masked left join users on rowkey = k",
                "temp_table": "visitors", "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "k"}]},
               {"sql": "select count(*) n from views group by window(ts, '10 seconds')",
                "temp_table": "traffic", "sinks": [{"type": "KafkaWrite", "dest": "#_counts"}]}]}\
            """
                .formatted(kafka.bootstrapServers(), USER, PLANTED, hbase.quorum())
                .replace("#", name));
    file.write("hbase.txt", PLANTED + "-file\n");
    file.write("views.properties", "ssl.key.password=" + PLANTED + "-properties\n");
  }

  /** The given words, and then the options that set the job's variables. */
  String[] with(String... words) {
    Stream<String> variables =
        Stream.of(
            "--set",
            "LOGIN=" + KAFKA_PASSWORD,
            "--set=REGISTRY=" + registry.url(),
            "--set",
            "SALT_PWD=" + PLANTED + "-sql");
    return Stream.concat(Stream.of(words), variables).toArray(String[]::new);
  }

  /** Views by ten users over 100 seconds, a late one, and a message that is no view. */
  void sendBacklog(Duration age) {
    send(
        age,
        Stream.concat(
            LongStream.range(0, 100).mapToObj(second -> view(1, "u" + second % 10, second)),
            Stream.of(view(1, "u0", 0), "garbage".getBytes(UTF_8))));
  }

  /** Views by five users over the next ten seconds, whose schema the job has yet to fetch. */
  void sendMore(Duration age) {
    send(age, LongStream.range(100, 110).mapToObj(second -> view(2, "u" + second % 5, second)));
  }

  /** In one request, so that no batch can end among them. */
  private void send(Duration age, Stream<byte[]> values) {
    long time = System.currentTimeMillis() - age.toMillis();
    try (Producer<byte[], byte[]> producer = kafka.newProducer(Map.of("linger.ms", "20000"))) {
      values.forEach(value -> producer.send(new ProducerRecord<>(name, 0, time, null, value)));
    }
  }

  private static byte[] view(int schemaId, String user, long second) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(ByteBuffer.allocate(5).putInt(1, schemaId).array());
    BinaryEncoder avro = EncoderFactory.get().directBinaryEncoder(bytes, null);
    try {
      avro.writeString(user);
      avro.writeLong(FIRST_EVENT + second * 1000);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    registry.close();
  }
}
