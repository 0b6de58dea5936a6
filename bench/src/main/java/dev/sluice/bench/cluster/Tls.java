package dev.sluice.bench.cluster;

import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Locale;
import java.util.Map;

/** A broker's own certificate for loopback, and a store that trusts it. */
public record Tls(Path keyStore, Path trustStore) {
  public static final String PASSWORD = "tls-store-password";

  public static Tls create(Path directory)
      throws IOException, InterruptedException, GeneralSecurityException {
    Tls tls = new Tls(directory.resolve("broker.p12"), directory.resolve("trust.jks"));
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process generator =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-alias",
                "broker",
                "-dname",
                "CN=broker",
                "-ext",
                "SAN=ip:127.0.0.1,dns:localhost",
                "-storepass",
                PASSWORD,
                "-keystore",
                tls.keyStore.toString())
            .start();
    if (generator.waitFor() != 0) {
      throw new IOException("keytool has failed");
    }
    KeyStore keys = KeyStore.getInstance(tls.keyStore.toFile(), PASSWORD.toCharArray());
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    trusted.setCertificateEntry("broker", keys.getCertificate("broker"));
    try (OutputStream out = Files.newOutputStream(tls.trustStore)) {
      trusted.store(out, PASSWORD.toCharArray());
    }
    return tls;
  }

  /** Leaves jobs one way in: this SASL mechanism over TLS. */
  public Sandbox.Builder broker(Sandbox.Builder sandbox, String mechanism, String jaas) {
    return sandbox
        .kafkaSetting(
            "listener.security.protocol.map",
            "INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT,CLIENT:SASL_SSL")
        .kafkaSetting("ssl.keystore.location", keyStore.toString())
        .kafkaSetting("ssl.keystore.type", "PKCS12")
        .kafkaSetting("ssl.keystore.password", PASSWORD)
        .kafkaSetting("sasl.enabled.mechanisms", mechanism)
        .kafkaSetting(
            "listener.name.client." + mechanism.toLowerCase(Locale.ROOT) + ".sasl.jaas.config",
            jaas);
  }

  /** Names the trust store without its directory, so it must be shipped. */
  public Map<String, String> client() {
    return Map.of(
        "security.protocol",
        "SASL_SSL",
        "ssl.truststore.location",
        trustStore.getFileName().toString(),
        "ssl.truststore.password",
        PASSWORD);
  }
}
