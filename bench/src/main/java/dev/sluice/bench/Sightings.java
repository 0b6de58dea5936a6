package dev.sluice.bench;

import dev.sluice.sandbox.HBaseClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** How long new rows take to appear in a table, as a reader sees it. */
final class Sightings {
  private final HBaseClient hbase;
  private final String table;
  private final Map<String, Long> awaitedSince = new ConcurrentHashMap<>();
  private final List<Double> millis = new ArrayList<>();

  Sightings(HBaseClient hbase, String table) {
    this.hbase = hbase;
    this.table = table;
  }

  /** Starts a row's clock. Any thread may call it. */
  void expect(String row) {
    awaitedSince.put(row, System.nanoTime());
  }

  /** Asks for the awaited rows, and tells whether all have come. */
  boolean look() throws IOException {
    List<String> rows = List.copyOf(awaitedSince.keySet());
    boolean[] found;
    try (Table open = hbase.connection().getTable(TableName.valueOf(table))) {
      found = open.exists(rows.stream().map(row -> new Get(Bytes.toBytes(row))).toList());
    }
    long now = System.nanoTime();
    for (int i = 0; i < found.length; i++) {
      if (found[i]) {
        millis.add((now - awaitedSince.getOrDefault(rows.get(i), now)) / 1e6);
        awaitedSince.remove(rows.get(i));
      }
    }
    return awaitedSince.isEmpty();
  }

  List<Double> millis() {
    return millis;
  }
}
