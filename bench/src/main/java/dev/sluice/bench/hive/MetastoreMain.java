package dev.sluice.bench.hive;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.spark.sql.SparkSession;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransportException;

/**
 * Hive's metastore service on Derby. Hive's own main method would listen on every address. It runs
 * its arguments as Spark SQL, prints its port, and serves until its standard input ends.
 */
public final class MetastoreMain {
  private MetastoreMain() {}

  public static void main(String[] statements)
      throws IOException, MetaException, TTransportException {
    System.setProperty("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    System.setProperty("hive.metastore.schema.verification", "false");
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .enableHiveSupport()
            .getOrCreate();
    for (String statement : statements) {
      spark.sql(statement);
    }
    spark.stop();
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    var handler = new HiveMetaStore.HMSHandler("bench", new HiveConf());
    var server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket)
                .processor(new ThriftHiveMetastore.Processor<>(handler)));
    new Thread(server::serve).start();
    System.out.println(socket.getServerSocket().getLocalPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }
}
