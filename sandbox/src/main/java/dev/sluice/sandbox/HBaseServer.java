package dev.sluice.sandbox;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.security.access.UserPermission;
import org.apache.hadoop.security.UserGroupInformation;

/** A sandbox's HBase: ZooKeeper, the master and one region server, in one JVM. */
public final class HBaseServer extends HBaseClient {
  private static final String AUTHORIZATION = "hbase.security.authorization";
  private static final String CONTROLLER =
      "org.apache.hadoop.hbase.security.access.AccessController";
  static final Map<String, String> ACCESS_CONTROL =
      Map.of(
          AUTHORIZATION,
          "true",
          "hbase.coprocessor.master.classes",
          CONTROLLER,
          "hbase.coprocessor.region.classes",
          CONTROLLER,
          "hbase.coprocessor.regionserver.classes",
          CONTROLLER);

  private final int masterPort = Ports.free();
  private final int regionServerPort = Ports.free();
  private final ServerProcess process;

  private HBaseServer(ServerProcess process) {
    super(Ports.free());
    this.process = process;
  }

  static HBaseServer start(Workspace workspace, SandboxOptions options) {
    ServerCommand command = Program.HBASE.command(Program.HBASE.classPath(), options.jvmOptions());
    HBaseServer server = new HBaseServer(workspace.server("hbase", command));
    server.configure(options.hbaseSettings());
    server.restart();
    if (options.hbaseSettings().containsKey(AUTHORIZATION)) {
      TableName rights = TableName.valueOf("hbase:acl");
      server.administer(admin ->
          Calls.await(
              "HBase's table of rights",
              () -> admin.tableExists(rights) && admin.isTableAvailable(rights)));
    }
    return server;
  }

  /** Sends SIGKILL. No acknowledged write is lost. */
  public void kill() {
    process.kill();
  }

  /** Starts the killed server again, with its ports and data. */
  public void restart() {
    process.launch();
    process.awaitLog(Program.HBASE.readyMessage());
  }

  /**
   * Allows the actions on a table. A process becomes that user through the environment variable
   * {@code HADOOP_USER_NAME}.
   */
  public void grant(String user, String table, Permission.Action... actions) {
    Permission right = Permission.newBuilder(TableName.valueOf(table)).withActions(actions).build();
    administer(admin -> {
      admin.grant(new UserPermission(user, right), true);
      Calls.await(
          "the rights of " + user, () -> admin.hasUserPermissions(user, List.of(right)).get(0));
    });
  }

  /** A connection as another user, for the caller to close. */
  public Connection connectAs(String user) {
    User identity = User.create(UserGroupInformation.createRemoteUser(user));
    return Calls.get(() -> ConnectionFactory.createConnection(settings(), identity));
  }

  /** Open connections to the master and the region server, their own included. Needs Linux. */
  public int rpcConnections() {
    return Ports.connectionsTo(masterPort) + Ports.connectionsTo(regionServerPort);
  }

  /** Open connections to ZooKeeper, the servers' own included. Needs Linux. */
  public int zooKeeperConnections() {
    return Ports.connectionsTo(zooKeeperPort());
  }

  long pid() {
    return process.pid();
  }

  private void configure(Map<String, String> more) {
    Path home = process.home();
    Configuration site = new Configuration(false);
    Program.HBASE.defaultSettings().forEach((key, value) -> site.set((String) key, (String) value));
    properties().forEach(site::set);
    site.setInt("hbase.master.port", masterPort);
    site.setInt("hbase.regionserver.port", regionServerPort);
    site.set("fs.file.impl", UnbufferedFileSystem.class.getName());
    site.set("hbase.tmp.dir", home.resolve("data").toString());
    site.set("hadoop.tmp.dir", home.resolve("hadoop").toString());
    more.forEach(site::set);
    Calls.run(() -> {
      try (OutputStream out = Files.newOutputStream(home.resolve("hbase-site.xml"))) {
        site.writeXml(out);
      }
    });
  }
}
