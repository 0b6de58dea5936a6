package dev.sluice.sandbox.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;

/**
 * The servers' side of {@code sluice demo}. It loads the example's input, prints {@code ready} and
 * the two addresses, and waits. A line on standard input means that the job has run, so it shows
 * the outcome; the end of that input means that the demo has stopped.
 */
public final class DemoStage {
  private static final String GROUP = "orders-example";

  private DemoStage() {}

  public static void main(String[] args)
      throws IOException, ExecutionException, InterruptedException {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    out.println("Starting Kafka and HBase ...");
    try (Sandbox sandbox = Sandbox.builder().start()) {
      KafkaServers kafka = sandbox.startBoth().kafka();
      HBaseServer hbase = sandbox.hbase();
      load(kafka, hbase, Path.of(args[0]), out);
      out.println("ready " + kafka.bootstrapServers() + " " + hbase.quorum());
      if (System.in.read() >= 0) {
        show(kafka, hbase, out);
      }
    }
  }

  private static void load(KafkaServers kafka, HBaseServer hbase, Path example, PrintWriter out)
      throws IOException, ExecutionException, InterruptedException {
    List.of("orders", "shipments").forEach(topic -> kafka.createTopic(topic, 1));
    List.of("orders", "customers").forEach(hbase::createTable);
    int customers = Contents.put(hbase, "customers", example.resolve("customers.jsonl"));
    int changes = Contents.send(kafka, "orders", example.resolve("orders.jsonl"));
    out.printf(
        "Loaded %d customers into HBase and %d order changes into Kafka.%n", customers, changes);
  }

  private static void show(KafkaServers kafka, HBaseServer hbase, PrintWriter out) {
    out.printf("%nHBase table orders:%n");
    Contents.printTable(hbase, "orders", out);
    out.printf("%nKafka topic shipments:%n");
    Contents.printTopic(kafka, "shipments", out);
    out.printf("%nOffsets committed by group %s:%n", GROUP);
    var ends = kafka.endOffsets("orders");
    kafka
        .committed(GROUP)
        .forEach((part, offset) -> out.printf("%s  %d of %d%n", part, offset, ends.get(part)));
  }
}
