package dev.sluice.clients;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.security.UserGroupInformation;

/** One HBase connection per JVM and settings. */
public final class HBaseClients {
  private static final Map<Map<String, String>, Connection> CONNECTIONS = new ConcurrentHashMap<>();
  private static final Map<Map<String, String>, KerberosLogin> LOGINS = new ConcurrentHashMap<>();

  private HBaseClients() {}

  /**
   * The shared connection. Callers close their tables, never the connection, and ask again for each
   * use: that keeps it logged in.
   */
  public static Connection connection(Map<String, String> hbase) {
    Optional.ofNullable(LOGINS.get(hbase)).ifPresent(KerberosLogin::renewIfDue);
    return CONNECTIONS.compute(
        new HashMap<>(hbase),
        (settings, known) ->
            known == null || known.isClosed() || known.isAborted() ? connect(settings) : known);
  }

  /** A table on the shared connection, for one use. The caller closes it. */
  public static Table table(Map<String, String> hbase, String name) throws IOException {
    return connection(hbase).getTable(TableName.valueOf(name));
  }

  /**
   * The class path's hbase-site.xml, then a shipped one, then short timeouts, then the job's own
   * settings. HBase would retry for twenty minutes; giving up early leaves outages to {@code
   * batch.retryFor}.
   */
  public static Configuration configuration(Map<String, String> hbase) {
    Configuration configuration = HBaseConfiguration.create();
    ShippedFiles.named("hbase-site.xml")
        .ifPresent(site -> configuration.addResource(new Path(site.toURI())));
    configuration.setInt("hbase.client.retries.number", 8);
    configuration.setInt("hbase.client.pause", 100);
    configuration.setInt("hbase.rpc.timeout", 30_000);
    configuration.setInt("hbase.client.operation.timeout", 45_000);
    configuration.setInt("hbase.client.meta.operation.timeout", 20_000);
    configuration.setInt("zookeeper.recovery.retry", 1);
    hbase.forEach(configuration::set);
    return configuration;
  }

  private static Connection connect(Map<String, String> hbase) {
    Configuration configuration = configuration(hbase);
    try {
      return User.isHBaseSecurityEnabled(configuration)
          ? ConnectionFactory.createConnection(
              configuration, HBaseRequests.THREADS, authenticated(hbase))
          : ConnectionFactory.createConnection(configuration, HBaseRequests.THREADS);
    } catch (IOException e) {
      throw new OutageException(
          "Cannot connect to HBase at " + configuration.get("hbase.zookeeper.quorum"), e);
    }
  }

  /** The job's principal; else whoever runs this JVM, given a ticket or HBase's token. */
  private static User authenticated(Map<String, String> hbase) throws IOException {
    Optional<Keytab> keytab = Keytab.in(hbase);
    if (keytab.isPresent()) {
      return User.create(
          LOGINS.computeIfAbsent(hbase, unused -> new KerberosLogin(keytab.get())).user());
    }
    UserGroupInformation current = UserGroupInformation.getCurrentUser();
    UserGroupInformation real = current.getRealUser() == null ? current : current.getRealUser();
    if (!real.hasKerberosCredentials()
        && current.getTokens().stream()
            .noneMatch(token -> token.getKind().toString().equals("HBASE_AUTH_TOKEN"))) {
      throw new SluiceException(
          "HBase asks for Kerberos, and this process has neither a ticket nor a token. Give the"
              + " job \"kerberos\": {\"principal\": ..., \"keytab\": ...}, and ship the keytab with"
              + " --files.");
    }
    return User.create(current);
  }
}
