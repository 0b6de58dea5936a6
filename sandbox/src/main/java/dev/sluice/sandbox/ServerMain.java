package dev.sluice.sandbox;

import java.io.PrintStream;

/**
 * The main class of a server's JVM, run in the server's directory. The servers are called by name
 * because they are only on that JVM's class path.
 */
final class ServerMain {
  static final String KAFKA_SETTINGS = "server.properties";
  private static final String CLUSTER_ID = "c2x1aWNlLXNhbmRib3gtMQ";

  private ServerMain() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    switch (Program.valueOf(args[0])) {
      case KAFKA -> {
        formatKafkaStorage();
        runMain("kafka.Kafka", KAFKA_SETTINGS);
      }
      case HBASE -> runMain("org.apache.hadoop.hbase.master.HMaster", "start");
    }
  }

  private static void formatKafkaStorage() throws ReflectiveOperationException {
    String[] args = {"format", "--ignore-formatted", "-t", CLUSTER_ID, "-c", KAFKA_SETTINGS};
    Class.forName("kafka.tools.StorageTool")
        .getMethod("execute", String[].class, PrintStream.class)
        .invoke(null, args, System.out);
  }

  private static void runMain(String name, String... args) throws ReflectiveOperationException {
    Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) args);
  }
}
