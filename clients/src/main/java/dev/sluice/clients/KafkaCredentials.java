package dev.sluice.clients;

import dev.sluice.conf.KerberosConf;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Points a Kafka client to the keytab and the key stores, wherever this machine has them. */
final class KafkaCredentials {
  private static final String JAAS = "sasl.jaas.config";

  private KafkaCredentials() {}

  /** The client logs in again by itself as its ticket runs out. */
  static Map<String, String> resolve(Map<String, String> kafka) {
    Map<String, String> settings = new HashMap<>(kafka);
    settings.computeIfPresent("ssl.truststore.location", (key, path) -> ShippedFiles.locate(path));
    settings.computeIfPresent("ssl.keystore.location", (key, path) -> ShippedFiles.locate(path));
    if (usesKerberos(kafka) && !kafka.containsKey(JAAS)) {
      Keytab.in(kafka)
          .ifPresent(keytab -> {
            settings.put(JAAS, keytab.jaasEntry());
            settings.putIfAbsent("sasl.kerberos.service.name", "kafka");
          });
    }
    settings.remove(KerberosConf.PRINCIPAL_PROPERTY);
    settings.remove(KerberosConf.KEYTAB_PROPERTY);
    return settings;
  }

  private static boolean usesKerberos(Map<String, String> kafka) {
    return kafka.getOrDefault("security.protocol", "").toUpperCase(Locale.ROOT).contains("SASL")
        && kafka.getOrDefault("sasl.mechanism", "GSSAPI").trim().equals("GSSAPI");
  }
}
