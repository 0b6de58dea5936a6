package dev.sluice.sandbox;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/** Sets up and inspects a sandbox's HBase, with every right. */
public class HBaseClient {
  private final int zooKeeperPort;
  private final Lazy<Connection> connection;

  @SuppressWarnings("this-escape") // Lazy does not call it yet.
  public HBaseClient(int zooKeeperPort) {
    this.zooKeeperPort = zooKeeperPort;
    connection = new Lazy<>(() -> Calls.get(() -> ConnectionFactory.createConnection(settings())));
  }

  /** What a client needs to find this HBase. */
  public Map<String, String> properties() {
    return Map.of(
        "hbase.zookeeper.quorum",
        Ports.HOST,
        "hbase.zookeeper.property.clientPort",
        Integer.toString(zooKeeperPort));
  }

  /** ZooKeeper's host and port, which as {@code hbase.zookeeper.quorum} is enough by itself. */
  public String quorum() {
    return Ports.address(zooKeeperPort);
  }

  /** Shared: do not close it. */
  public Connection connection() {
    return connection.get();
  }

  /** Creates a table of one region, with the family {@code f} if none is named. */
  public void createTable(String name, String... families) {
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(TableName.valueOf(name));
    for (String family : families.length == 0 ? new String[] {"f"} : families) {
      table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family));
    }
    administer(admin -> admin.createTable(table.build()));
  }

  public boolean hasTable(String name) {
    return Calls.get(() -> {
      try (Admin admin = connection().getAdmin()) {
        return admin.tableExists(TableName.valueOf(name));
      }
    });
  }

  public void dropTable(String name) {
    administer(admin -> {
      admin.disableTable(TableName.valueOf(name));
      admin.deleteTable(TableName.valueOf(name));
    });
  }

  /** Writes one row, whose cells are named {@code family:qualifier}. */
  public void put(String table, String rowKey, Map<String, byte[]> cells) {
    Put put = new Put(Bytes.toBytes(rowKey));
    cells.forEach((name, value) -> {
      byte[][] column = CellUtil.parseColumn(Bytes.toBytes(name));
      put.addColumn(column[0], column[1], value);
    });
    put(table, List.of(put));
  }

  public void put(String table, List<Put> puts) {
    Calls.run(() -> {
      try (Table target = connection().getTable(TableName.valueOf(table))) {
        target.put(puts);
      }
    });
  }

  /**
   * The whole table in key order: row key, then {@code family:qualifier}, then the newest value.
   * Row keys are spelled as HBase's shell does, with {@code \xNN} for all but printable ASCII.
   */
  public Map<String, Map<String, byte[]>> rows(String table) {
    return rows(table, Function.identity());
  }

  /** Like {@link #rows}, with the values too spelled as HBase's shell does. */
  public Map<String, Map<String, String>> textRows(String table) {
    return rows(table, Bytes::toStringBinary);
  }

  /** Visits the rows in key order, for tables too large to hold. */
  public void forEachRow(String table, Consumer<Result> action) {
    Calls.run(() -> {
      try (Table source = connection().getTable(TableName.valueOf(table));
          ResultScanner scanner = source.getScanner(new Scan().setCacheBlocks(false))) {
        scanner.forEach(action);
      }
    });
  }

  public void closeClients() {
    connection.ifStarted(client -> Calls.run(client::close));
  }

  interface AdminAction {
    void run(Admin admin) throws Exception;
  }

  void administer(AdminAction action) {
    Calls.run(() -> {
      try (Admin admin = connection().getAdmin()) {
        action.run(admin);
      }
    });
  }

  int zooKeeperPort() {
    return zooKeeperPort;
  }

  Configuration settings() {
    Configuration settings = HBaseConfiguration.create();
    properties().forEach(settings::set);
    // The client polls for the end of a table's creation at multiples of this pause.
    settings.setInt("hbase.client.pause", 5);
    settings.setInt("hbase.client.retries.number", 120);
    return settings;
  }

  private <V> Map<String, Map<String, V>> rows(String table, Function<byte[], V> convert) {
    Map<String, Map<String, V>> rows = new LinkedHashMap<>();
    forEachRow(
        table,
        row -> {
          Map<String, V> cells = new TreeMap<>();
          for (Cell cell : row.rawCells()) {
            byte[] name =
                CellUtil.makeColumn(CellUtil.cloneFamily(cell), CellUtil.cloneQualifier(cell));
            cells.put(Bytes.toString(name), convert.apply(CellUtil.cloneValue(cell)));
          }
          rows.put(Bytes.toStringBinary(row.getRow()), cells);
        });
    return rows;
  }
}
