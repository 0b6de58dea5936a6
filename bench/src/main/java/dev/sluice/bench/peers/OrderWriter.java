package dev.sluice.bench.peers;

import dev.sluice.bench.orders.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The hand-written job's sink: multi-gets and batched puts, on one connection per JVM. */
record OrderWriter(String quorum, String table, Query query)
    implements ForeachPartitionFunction<Row> {
  private static final int CHUNK = 2_000;
  private static final byte[] FAMILY = Bytes.toBytes("f");
  private static final byte[] STATUS = Bytes.toBytes("status");
  private static final byte[] QUANTITY = Bytes.toBytes("quantity");
  private static final byte[] AMOUNT = Bytes.toBytes("amount");
  private static final byte[] UPDATED_AT = Bytes.toBytes("updated_at");
  private static final byte[] NAME = Bytes.toBytes("name");
  private static final byte[] TIER = Bytes.toBytes("tier");

  private static @Nullable Connection shared;

  @Override
  public void call(Iterator<Row> orders) throws IOException {
    Connection connection = connection(quorum);
    try (Table customers = connection.getTable(TableName.valueOf("customers"));
        Table out = connection.getTable(TableName.valueOf(table))) {
      while (orders.hasNext()) {
        List<Put> puts = new ArrayList<>(CHUNK);
        List<Get> gets = new ArrayList<>(CHUNK);
        while (orders.hasNext() && puts.size() < CHUNK) {
          Row order = orders.next();
          puts.add(put(order));
          gets.add(new Get(Bytes.toBytes(order.getString(1))));
        }
        if (query == Query.LOOKUP) {
          addCustomers(puts, customers.get(gets));
        }
        // A BufferedMutator can reorder the changes of one row, and then leaves a wrong table.
        out.put(puts);
      }
    }
  }

  private static Put put(Row order) {
    return new Put(Bytes.toBytes(order.getString(0)))
        .addColumn(FAMILY, STATUS, Bytes.toBytes(order.getString(2)))
        .addColumn(FAMILY, QUANTITY, Bytes.toBytes(order.getInt(3)))
        .addColumn(FAMILY, AMOUNT, Bytes.toBytes(order.getDouble(4)))
        .addColumn(FAMILY, UPDATED_AT, Bytes.toBytes(order.getLong(5)));
  }

  private static void addCustomers(List<Put> puts, Result[] customers) {
    for (int i = 0; i < customers.length; i++) {
      puts.get(i)
          .addColumn(FAMILY, NAME, customers[i].getValue(FAMILY, NAME))
          .addColumn(FAMILY, TIER, customers[i].getValue(FAMILY, TIER));
    }
  }

  static synchronized Connection connection(String quorum) throws IOException {
    if (shared == null) {
      Configuration settings = HBaseConfiguration.create();
      settings.set("hbase.zookeeper.quorum", quorum);
      shared = ConnectionFactory.createConnection(settings);
    }
    return shared;
  }
}
