package dev.sluice.engine;

import java.net.URI;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.spark.SparkConf;
import org.slf4j.LoggerFactory;

/** What this JVM has loaded. A cluster's own jars come before the bundle on the class path. */
public final class Libraries {
  private Libraries() {}

  public static String sparkVersion() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION();
  }

  public static String scalaVersion() {
    return scala.util.Properties.versionNumberString();
  }

  /** A line for each, with its version and the place that it came from. */
  public static List<String> describe() {
    return Arrays.asList(
        "Java " + System.getProperty("java.version") + " from " + System.getProperty("java.home"),
        line("Scala", scalaVersion(), scala.Option.class),
        line("Spark", sparkVersion(), SparkConf.class),
        line("Hadoop", org.apache.hadoop.util.VersionInfo.getVersion(), Configuration.class),
        line("Kafka client", AppInfoParser.getVersion(), KafkaConsumer.class),
        line(
            "HBase client",
            org.apache.hadoop.hbase.util.VersionInfo.getVersion(),
            ConnectionFactory.class));
  }

  public static void log(String program) {
    // With no log settings of the user's, spark-submit leaves none until a class of Spark's logs.
    new SparkConf(false).log();
    LoggerFactory.getLogger(Libraries.class)
        .info("{}, with\n  {}", program, String.join("\n  ", describe()));
  }

  private static String line(String name, String version, Class<?> witness) {
    CodeSource source = witness.getProtectionDomain().getCodeSource();
    return name
        + " "
        + version
        + " from "
        + (source == null
            ? "the boot class path"
            : URI.create(source.getLocation().toString()).getSchemeSpecificPart());
  }
}
