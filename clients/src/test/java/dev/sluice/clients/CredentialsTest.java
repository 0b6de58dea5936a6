package dev.sluice.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.conf.Resources;
import dev.sluice.conf.SluiceException;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
  private static final String JOB =
      """
      {"name": "j", "kerberos": {"principal": "${WHO}", "keytab": "${KEYTAB}"},
       "kafka": {"bootstrap.servers": "k:1", "security.protocol": "sasl_ssl"},
       "sources": [{"topic": "a", "format": "text"},
                   {"topic": "b", "format": "text", "prop": {"sasl.mechanism": "PLAIN"}}],
       "pipelines": [{"sql": "select * from a", "sinks": [{"type": "Console"}]}]}
      """;

  @TempDir Path directory;

  @AfterEach
  void unship() {
    System.clearProperty("spark.files");
  }

  @Test
  void logsInToKafkaFromTheShippedKeytabWhereItAsksForKerberos() throws IOException {
    Path keytab = keytab(directory.resolve("a \"b\\n").resolve("etl.keytab"));
    System.setProperty("spark.files", "hdfs:///etl.keytab," + keytab.toUri());
    Job job = job("etl@EXAMPLE.COM", "/not/here/etl.keytab");

    var settings = KafkaClients.consumerSettings(job.sources().get(0).kafka());
    var jaas = Map.of("sasl.jaas.config", new Password((String) settings.get("sasl.jaas.config")));
    var options = JaasContext.loadClientContext(jaas).configurationEntries().get(0).getOptions();
    assertThat(options.get("keyTab")).isEqualTo(keytab.toString());
    assertThat(options.get("principal")).isEqualTo("etl@EXAMPLE.COM");
    assertThat(settings).containsEntry("sasl.kerberos.service.name", "kafka");
    assertThat(KafkaClients.consumerSettings(job.sources().get(1).kafka()).keySet())
        .noneMatch(key -> key.contains("jaas") || key.contains("kerberos"));
  }

  @Test
  void saysWhatIsWrongWithAKeytab() throws IOException {
    String keytab = keytab(directory.resolve("etl.keytab")).toString();

    assertThatThrownBy(() -> Keytab.in(job("etl@EXAMPLE.COM", keytab + "2").hbase()))
        .isInstanceOf(SluiceException.class)
        .hasMessageContainingAll("Cannot read the keytab " + keytab + "2", "--files");
    assertThatThrownBy(() -> Keytab.in(job("other@EXAMPLE.COM", keytab).hbase()))
        .hasMessageContaining("has no usable key of other@EXAMPLE.COM");
    assertThatThrownBy(() -> job("etl@EXAMPLE.COM", "hdfs:///etl.keytab"))
        .hasMessageContaining("a keytab must be a local file");
  }

  @Test
  void readsAShippedSiteFileAndAsksForTheKeytabThatItCallsFor() throws IOException {
    Path site =
        Files.writeString(
            directory.resolve("secure.xml"),
            "<configuration><property><name>hbase.security.authentication</name>"
                + "<value>kerberos</value></property></configuration>");
    System.setProperty("spark.files", site.toUri() + "#hbase-site.xml");

    assertThatThrownBy(() -> HBaseClients.connection(Map.of()))
        .isInstanceOf(SluiceException.class)
        .hasMessageContaining("neither a ticket nor a token");
  }

  private static Job job(String principal, String keytab) {
    return JobFile.parse(JOB, Map.of("WHO", principal, "KEYTAB", keytab), Resources.local());
  }

  /** One AES key of etl@EXAMPLE.COM, in MIT's second format. */
  private static Path keytab(Path file) throws IOException {
    ByteArrayOutputStream entry = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(entry);
    out.writeShort(1); // components
    out.writeUTF("EXAMPLE.COM");
    out.writeUTF("etl");
    out.writeInt(1); // name type
    out.writeInt(0); // time
    out.writeByte(1); // key version
    out.writeShort(17); // aes128
    out.writeUTF("sixteen-byte-key");
    ByteBuffer whole = ByteBuffer.allocate(6 + entry.size()).putShort((short) 0x502);
    Files.createDirectories(file.getParent());
    return Files.write(file, whole.putInt(entry.size()).put(entry.toByteArray()).array());
  }
}
