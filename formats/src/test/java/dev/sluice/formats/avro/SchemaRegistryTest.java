package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.confluent;
import static dev.sluice.formats.avro.Avros.hex;
import static dev.sluice.formats.avro.Avros.oneField;
import static dev.sluice.formats.avro.Avros.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Header;
import dev.sluice.core.Operation;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SourceFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaRegistryTest {
  private static final byte[] SEVEN = confluent(1, hex("0e"));

  private final LoopbackRegistry registry = LoopbackRegistry.plain();

  SchemaRegistryTest() throws IOException {}

  @AfterEach
  void stop() {
    registry.close();
  }

  private static SourceFormat format(String url, String more) {
    String settings = "'schema':'0.avsc','registry':{'url':'" + url + "'" + more + "}";
    return SerializationUtils.roundtrip(
        AvroSourceFormat.of(Avros.source(settings, oneField("'long'")), ZoneOffset.UTC));
  }

  private SourceFormat format() {
    return format(registry.url(), "");
  }

  @Test
  void asksOnceForEachIdAndLearnsNewOnesWhileRunning() {
    registry.schema(1, oneField("'int'"));
    byte[] later = confluent(2, hex("0261 10"));
    assertThat(format().schema().fieldNames()).containsExactly("f");
    assertThat(registry.calls).isEmpty();
    assertThatThrownBy(() -> row(format(), later))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining("no schema with id 2");

    registry.schema(2, Avros.record("{'name':'n','type':'string'},{'name':'f','type':'long'}"));
    var messages =
        List.of(SEVEN, later, SEVEN).stream().map(v -> PlainMessage.of(null, v)).toList();

    assertThat(Avros.rows(format(), messages)).hasToString("[{f=7}, {f=8}, {f=7}]");
    assertThat(Avros.rows(format(), messages)).hasSize(3);
    assertThat(registry.requests())
        .containsExactly("GET /schemas/ids/2", "GET /schemas/ids/1", "GET /schemas/ids/2");
  }

  @Test
  void takesColumnsFromTheLatestVersionAndItsReferences() {
    var source = Avros.source("'registry':{'url':'" + registry.url() + "'}");
    assertThatThrownBy(() -> AvroSourceFormat.of(source, ZoneOffset.UTC))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining("no subject 'in-value'");
    var reference = Map.of("name", "Inner", "subject", "shared/inner type", "version", 3);
    var entry = Map.of("schema", oneField("'Inner'"), "references", List.of(reference));
    registry.answer("GET /subjects/in-value/versions/latest", 200, entry);
    registry.answer("GET /schemas/ids/1", 200, entry);
    registry.answer(
        "GET /subjects/shared%2Finner%20type/versions/3",
        200, Map.of("schema", oneField("'int'").replace("R", "Inner")));

    assertThat(row(AvroSourceFormat.of(source, ZoneOffset.UTC), SEVEN)).hasToString("{f.f=7}");
  }

  @Test
  void readsAnIdThatTravelsInAHeader() {
    registry.schema(1, oneField("'int'"));
    registry.answer(
        "GET /schemas/guids/00000000-0000-0000-0000-0000000000ff",
        200,
        Map.of("schema", oneField("'int'")));

    for (String id : List.of("0000000001", "01" + "00".repeat(15) + "ff")) {
      var headers = List.of(new Header("__value_schema_id", hex(id)));
      assertThat(Avros.rows(format(), List.of(new PlainMessage(0, 0, null, hex("0e"), headers))))
          .hasToString("[{f=7}]");
    }
  }

  @Test
  void blamesTheRecordOnlyForItsOwnFaults() {
    assertFails(500, Map.of("error_code", 50001), OutageException.class, "500");
    assertFails(429, "", OutageException.class, "429");
    assertFails(200, "a proxy's page", OutageException.class, "not with JSON");
    assertFails(401, "", SluiceException.class, "password");
    assertFails(403, Map.of("error_code", 40301), SluiceException.class, "rights");
    assertFails(404, Map.of("error_code", 404), SluiceException.class, "url");
    assertFails(302, "", SluiceException.class, "url");
    assertFails(
        200, Map.of("schema", "", "schemaType", "PROTOBUF"), BadRecordException.class, "PROTOBUF");
    assertThatThrownBy(() -> row(format(), hex("0e")))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining("Confluent's header");

    registry.close();
    assertThatThrownBy(() -> row(format(), SEVEN))
        .isInstanceOf(OutageException.class)
        .hasMessageContaining("Cannot reach");
  }

  private void assertFails(int status, Object body, Class<?> failure, String reason) {
    registry.answer("GET /schemas/ids/1", status, body);
    String url = registry.url().replace("://", "://ann:hunter2@");
    assertThatThrownBy(() -> row(format(url, ""), SEVEN))
        .isExactlyInstanceOf(failure)
        .hasMessageContaining(reason)
        .satisfies(e -> assertThat(ExceptionUtils.getStackTrace(e)).doesNotContain("hunter2"));
  }

  @Test
  void sendsBasicCredentialsFromSettingsOrTheUrl() {
    registry.schema(1, oneField("'int'"));

    row(format(registry.url(), ",'user':'ann','password':'pé:1'"), SEVEN);
    row(format(registry.url().replace("://", "://bob:p%40ss+@"), ""), SEVEN);

    assertThat(registry.calls)
        .map(call -> call.authorization().substring("Basic ".length()))
        .map(encoded -> new String(Base64.getDecoder().decode(encoded), UTF_8))
        .containsExactly("ann:pé:1", "bob:p@ss+");
  }

  @Test
  void usesItsOwnTrustStoreAndKeyStore(@TempDir Path directory) throws Exception {
    Path store = directory.resolve("both.p12");
    String trust = ",'truststore':'" + store + "','truststorePassword':'changeit'";
    try (LoopbackRegistry secure = LoopbackRegistry.withMutualTls(selfSigned(store))) {
      secure.schema(1, oneField("'int'"));

      assertThatThrownBy(() -> row(format(secure.url(), ""), SEVEN))
          .isInstanceOf(SluiceException.class)
          .hasMessageContaining("truststore");
      assertThatThrownBy(() -> row(format(secure.url(), trust.replace("changeit", "x")), SEVEN))
          .hasMessageContaining("truststorePassword");
      assertThatThrownBy(() -> row(format(secure.url(), trust), SEVEN))
          .isNotInstanceOf(BadRecordException.class)
          .hasMessageContaining("schema registry");
      assertThat(row(format(secure.url(), trust + trust.replace("trust", "key")), SEVEN))
          .hasToString("{f=7}");
    }
  }

  private static SSLContext selfSigned(Path store) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var command =
        new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=localhost",
            "-storepass",
            "changeit",
            "-keystore",
            store.toString());
    assertThat(command.start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "changeit".toCharArray());
    var own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, "changeit".toCharArray());
    var trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return context;
  }

  private RowEncoder encoder(String type, String more, String... schemas) {
    var sink = Avros.sink(more + "'registry':{'url':'" + registry.url() + "'}", schemas);
    return AvroSinkFormat.of(sink, new StructType().add("f", type), ZoneOffset.UTC).encoder();
  }

  private static byte[] encode(RowEncoder encoder, Object value) {
    return encoder.encode(
        new GenericInternalRow(new Object[] {value}), Operation.EVENT, new BitSet(), 0);
  }

  @Test
  void registersASinksSchemaWithItsFirstRow() {
    RowEncoder encoder = encoder("int", "");
    assertThat(registry.calls).isEmpty();
    registry.answer("POST /subjects/out-value/versions", 409, Map.of("message", "incompatible"));
    assertThatThrownBy(() -> encode(encoder, 7))
        .isInstanceOf(SluiceException.class)
        .hasMessageContaining("incompatible");

    registry.answer("POST /subjects/out-value/versions", 200, Map.of("id", 258));

    assertThat(encode(encoder, 7)).isEqualTo(confluent(258, hex("020e")));
    assertThat(encode(encoder("int", ""), null)).isEqualTo(confluent(258, hex("00")));
    assertThat(registry.calls).hasSize(4);
    assertThat(Avros.schema(registry.calls.get(3).schema()).getField("f").schema())
        .hasToString("[\"null\",\"int\"]");
  }

  @Test
  void looksUpAKnownSchemaAndLeavesOutTheLengthOfBareBytes() {
    registry.answer("POST /subjects/out-value", 200, Map.of("id", 1));
    registry.schema(1, "\"bytes\"");
    var source =
        Avros.source("'schema':'0.avsc','registry':{'url':'" + registry.url() + "'}", "\"bytes\"");

    byte[] message = encode(encoder("binary", "'schema':'0.avsc',", "\"bytes\""), hex("cafe"));

    assertThat(message).isEqualTo(confluent(1, hex("cafe")));
    assertThat(registry.requests()).containsExactly("POST /subjects/out-value");
    assertThat(row(AvroSourceFormat.of(source, ZoneOffset.UTC), message))
        .hasToString("{value=0xcafe}");
  }
}
