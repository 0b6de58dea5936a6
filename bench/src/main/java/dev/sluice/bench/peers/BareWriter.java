package dev.sluice.bench.peers;

import dev.sluice.bench.orders.Cells;
import dev.sluice.bench.orders.Order;
import dev.sluice.bench.orders.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;

/** Writes new orders' cells in key order, in batched puts from two threads for each core. */
public final class BareWriter {
  private static final int CHUNK = 2_000;

  private BareWriter() {}

  /** Takes ZooKeeper, the table and the number of orders. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    int orders = Integer.parseInt(args[2]);
    List<Callable<Integer>> chunks = new ArrayList<>();
    for (int first = 1; first <= orders; first += CHUNK) {
      int from = first;
      chunks.add(() -> write(args[0], args[1], from, Math.min(orders + 1, from + CHUNK)));
    }
    int threads = 2 * Runtime.getRuntime().availableProcessors();
    for (Future<Integer> chunk : Executors.newFixedThreadPool(threads).invokeAll(chunks)) {
      chunk.get();
    }
    System.exit(0);
  }

  private static int write(String quorum, String table, int from, int until) throws IOException {
    List<Put> puts = new ArrayList<>(CHUNK);
    for (int number = from; number < until; number++) {
      Order order = new Order(number, 0);
      puts.add(Cells.put(order.id(), Query.LOOKUP.values(order)));
    }
    try (Table out = OrderWriter.connection(quorum).getTable(TableName.valueOf(table))) {
      out.put(puts);
    }
    return puts.size();
  }
}
