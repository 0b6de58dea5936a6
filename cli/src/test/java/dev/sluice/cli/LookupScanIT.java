package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import dev.sluice.sandbox.HBaseServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Batches that look up much of a table, which changes between them. */
class LookupScanIT {
  private static final int KEYS = 6_000;
  private static final int RECORDS = 4 * KEYS;
  private static final int ROUNDS = 3;
  private static final byte[] FAMILY = Bytes.toBytes("f");

  private final HBaseServer hbase = LoopFixture.hbase();
  private final Random random = new Random(11);

  /** What the join must give for each key that has a row. */
  private final Map<String, String> model = new HashMap<>();

  private LoopFixture loop;
  private String prices;

  @BeforeEach
  void declareJob(@TempDir Path directory) {
    loop = new LoopFixture(directory, Store.KAFKA).topic(1);
    prices = loop.name + "_prices";
    hbase.createTable(prices);
    hbase.createTable(loop.name);
    loop.json
        .putArray("tables")
        .addObject()
        .put("type", "hbase")
        .put("name", prices)
        .put("columns", "rowkey string, price int");
    loop.pipeline(
        """
        select value id, if(rowkey is null, 'no row', coalesce(string(price), 'no price')) found
        from t left join %s on rowkey = value\
        """
            .formatted(prices),
        "{\"type\": \"HBaseWrite\", \"dest\": \"%s\", \"rowkey\": \"id\"}".formatted(loop.name));
  }

  @Test
  void aSmallTableIsScannedAfreshByEachBatch() throws IOException {
    hbase.put(prices, "never asked for", Map.of("f:price", Bytes.toBytes("not an int")));
    assertThat(getsOfLastRound()).isLessThan(KEYS / 2);
  }

  @Test
  void aTableIsLeftToGetsIfOtherColumnsMakeItLarge() throws IOException {
    for (int i = 0; i < 5; i++) {
      hbase.put(prices, "large " + i, Map.of("f:picture", new byte[8 << 20]));
    }
    assertThat(getsOfLastRound()).isEqualTo(KEYS);
  }

  private long getsOfLastRound() throws IOException {
    try (RunningJob job = new RunningJob(new JobRun(loop.job(), Scope.live()))) {
      long before = 0;
      for (int round = 1; round <= ROUNDS; round++) {
        changeTable();
        sendAtOnce();
        long sent = (long) round * RECORDS;
        job.await(() -> loop.inGroup(0) == sent && counter("lookups") == sent);
        checkOutput();
        before = round < ROUNDS ? counter("lookupGets") : before;
      }
      return counter("lookupGets") - before;
    }
  }

  /** One producer batch is appended whole, so one batch of the job has all of it. */
  private void sendAtOnce() {
    try (Producer<byte[], byte[]> producer =
        loop.kafka.newProducer(Map.of("linger.ms", "60000", "batch.size", "1000000"))) {
      IntStream.range(0, RECORDS)
          .forEach(n ->
              producer.send(
                  new ProducerRecord<>(
                      loop.name, 0, null, Bytes.toBytes(String.valueOf(n % KEYS)))));
    }
  }

  private void changeTable() throws IOException {
    List<Delete> deletes = new ArrayList<>();
    List<Put> puts = new ArrayList<>();
    for (int n = 0; n < KEYS; n++) {
      String key = String.valueOf(n);
      int price = random.nextInt(100);
      Put put = new Put(Bytes.toBytes(key));
      if (price < 5) {
        deletes.add(new Delete(put.getRow()));
        model.remove(key);
      } else if (price < 10) {
        puts.add(put.addColumn(FAMILY, Bytes.toBytes("note"), Bytes.toBytes("undeclared")));
        model.putIfAbsent(key, "no price");
      } else {
        puts.add(put.addColumn(FAMILY, Bytes.toBytes("price"), Bytes.toBytes(price)));
        model.put(key, String.valueOf(price));
      }
    }
    hbase.put(prices, puts);
    try (Table table = hbase.connection().getTable(TableName.valueOf(prices))) {
      table.delete(deletes);
    }
  }

  private void checkOutput() {
    Map<String, Map<String, String>> rows = hbase.textRows(loop.name);
    List<String> keys = IntStream.range(0, KEYS).mapToObj(String::valueOf).toList();
    assertThat(keys.stream().map(key -> rows.get(key).get("f:found")).toList())
        .isEqualTo(keys.stream().map(key -> model.getOrDefault(key, "no row")).toList());
  }

  private long counter(String name) {
    return SparkEnv.get()
        .metricsSystem()
        .getSourcesByName("sluice." + loop.name)
        .head()
        .metricRegistry()
        .counter(name)
        .getCount();
  }
}
