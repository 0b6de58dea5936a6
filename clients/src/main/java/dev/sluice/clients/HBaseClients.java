package dev.sluice.clients;

import dev.sluice.conf.OutageException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** One HBase connection per JVM and settings. */
public final class HBaseClients {
  private static final Map<Map<String, String>, Connection> CONNECTIONS = new ConcurrentHashMap<>();

  private HBaseClients() {}

  /** The shared connection. Callers close their tables, never the connection. */
  public static Connection connection(Map<String, String> hbase) {
    return CONNECTIONS.compute(
        new HashMap<>(hbase),
        (settings, known) ->
            known == null || known.isClosed() || known.isAborted() ? connect(settings) : known);
  }

  /**
   * The class path's hbase-site.xml, then short timeouts, then the job's own settings. HBase would
   * retry for twenty minutes; giving up early leaves outages to {@code batch.retryFor}.
   */
  public static Configuration configuration(Map<String, String> hbase) {
    Configuration configuration = HBaseConfiguration.create();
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
      return ConnectionFactory.createConnection(configuration);
    } catch (IOException e) {
      throw new OutageException(
          "Cannot connect to HBase at " + configuration.get("hbase.zookeeper.quorum"), e);
    }
  }
}
