package dev.sluice.bench.cluster;

import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.provider.SaslClientAuthenticationProviders;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/** A KDC, and a Kafka and an HBase that let a job in only with its tickets. */
public record KerberosServers(
    Sandbox files, MiniKdc kdc, Tls tls, Sandbox sandbox, HBaseClient hbase)
    implements AutoCloseable {
  private static final String REALM = "EXAMPLE.COM";
  public static final String JOB = "etl@" + REALM;
  private static final String HBASE = "hbase/localhost@" + REALM;
  private static final Map<String, String> SECURE_HADOOP =
      Map.of("hadoop.security.authentication", "kerberos");
  private static final Map<String, String> SECURE_HBASE =
      Map.of(
          "hbase.security.authentication", "kerberos",
          "hbase.master.kerberos.principal", HBASE,
          "hbase.regionserver.kerberos.principal", HBASE);

  /** Tickets last for {@code lifetime}, except those with which the servers themselves log in. */
  public static KerberosServers start(Duration lifetime) throws Exception {
    Sandbox files = Sandbox.builder().start();
    Path directory = files.directory();
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    settings.setProperty(MiniKdc.MAX_TICKET_LIFETIME, Long.toString(lifetime.toSeconds()));
    settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
    MiniKdc kdc = new MiniKdc(settings, directory.toFile());
    kdc.start();
    Path keytab = directory.resolve("servers.keytab");
    kdc.createPrincipal(keytab.toFile(), "kafka/localhost", "hbase/localhost");
    kdc.createPrincipal(directory.resolve("etl.keytab").toFile(), "etl");
    Files.writeString(directory.resolve("client-krb5.conf"), krb5(kdc, ""));
    Path krb5 =
        Files.writeString(directory.resolve("server-krb5.conf"), krb5(kdc, "ticket_lifetime = 1d"));
    System.setProperty("java.security.krb5.conf", krb5.toString());

    Tls tls = Tls.create(directory);
    Sandbox sandbox = servers(tls, keytab).jvmOption("-Djava.security.krb5.conf=" + krb5).start();
    Sites.write(sandbox.directory().resolve("hbase/core-site.xml"), SECURE_HADOOP);
    return new KerberosServers(
        files, kdc, tls, sandbox, administrator(sandbox.startBoth().hbase(), keytab));
  }

  private static String krb5(MiniKdc kdc, String more) {
    return """
    [libdefaults]
      default_realm = %1$s
      udp_preference_limit = 1
      %3$s
    [realms]
      %1$s = {
        kdc = 127.0.0.1:%2$d
      }
    """
        .formatted(REALM, kdc.getPort(), more);
  }

  private static Sandbox.Builder servers(Tls tls, Path keytab) {
    String jaas =
        "com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true"
            + " keyTab=\"%s\" principal=\"kafka/localhost@%s\";".formatted(keytab, REALM);
    Sandbox.Builder servers =
        tls.broker(Sandbox.builder(), "GSSAPI", jaas)
            .kafkaSetting("sasl.kerberos.service.name", "kafka")
            .kafkaSetting("connections.max.reauth.ms", "5000")
            .hbaseSetting("hbase.master.keytab.file", keytab.toString())
            .hbaseSetting("hbase.regionserver.keytab.file", keytab.toString());
    SECURE_HBASE.forEach(servers::hbaseSetting);
    return servers;
  }

  private static HBaseClient administrator(HBaseClient server, Path keytab) throws IOException {
    Map<String, String> properties = new HashMap<>(server.properties());
    properties.putAll(SECURE_HBASE);
    Configuration settings = HBaseConfiguration.create();
    properties.forEach(settings::set);
    SECURE_HADOOP.forEach(settings::set);
    UserGroupInformation.setConfiguration(settings);
    var user = UserGroupInformation.loginUserFromKeytabAndReturnUGI(HBASE, keytab.toString());
    // The other cases share this JVM.
    UserGroupInformation.setConfiguration(new Configuration());
    // HBase chooses how to authenticate by the first settings that a JVM has used.
    SaslClientAuthenticationProviders.reset();
    SaslClientAuthenticationProviders.getInstance(settings);
    Connection connection = ConnectionFactory.createConnection(settings, User.create(user));
    return new HBaseClient(settings.getInt("hbase.zookeeper.property.clientPort", 0)) {
      @Override
      public Map<String, String> properties() {
        return properties;
      }

      @Override
      public Connection connection() {
        return connection;
      }
    };
  }

  public KafkaServers kafka() {
    return sandbox.kafka();
  }

  public Path directory() {
    return files.directory();
  }

  /** Holds the keys of {@link #JOB} alone. */
  public Path keytab() {
    return directory().resolve("etl.keytab");
  }

  public Path clientKrb5() {
    return directory().resolve("client-krb5.conf");
  }

  @Override
  public void close() throws IOException {
    try (files;
        sandbox) {
      hbase.connection().close();
      kdc.stop();
    }
  }
}
