package dev.sluice.bench;

import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * JSON records of a form that the workloads lack, and the tables that copying them must leave. Each
 * key comes five times, a thousand records apart, unless it is the one hot key.
 */
record Shape(
    String name,
    int records,
    int partitions,
    int columns,
    int textBytes,
    int pipelines,
    boolean hot) {
  private static final int OPEN_KEYS = 1_000;
  private static final int ROUND = 5 * OPEN_KEYS;

  static final List<Shape> ALL =
      List.of(
          new Shape("start_up", ROUND, 4, 10, 10, 1, false),
          new Shape("usual", 1_000_000, 4, 10, 10, 1, false),
          new Shape("one_partition", 1_000_000, 1, 10, 10, 1, false),
          new Shape("many_partitions", 1_000_000, 64, 10, 10, 1, false),
          new Shape("wide_rows", 200_000, 4, 200, 10, 1, false),
          new Shape("large_values", 20_000, 4, 10, 100_000, 1, false),
          new Shape("hot_key", 1_000_000, 4, 10, 10, 1, true),
          new Shape("ten_pipelines", 1_000_000, 4, 10, 10, 10, false),
          new Shape("ten_times", 10_000_000, 4, 10, 10, 1, false));

  int rows() {
    return hot ? 1 : records / 5;
  }

  String declaration() {
    return IntStream.range(0, columns)
        .mapToObj(column -> ", c" + column + " bigint")
        .collect(Collectors.joining("", "k string, text string", ""));
  }

  /** Returns the bytes sent. */
  @SuppressWarnings("FutureReturnValueIgnored") // The check shows whether all arrived.
  long send(KafkaClient kafka, String topic) {
    kafka.createTopic(topic, partitions);
    long bytes = 0;
    for (int record = 0; record < records; record++) {
      String key = Integer.toString(hot ? 0 : record / ROUND * OPEN_KEYS + record % OPEN_KEYS);
      StringBuilder json =
          new StringBuilder("{\"k\":\"" + key + "\",\"text\":\"" + text(record) + '"');
      for (int column = 0; column < columns; column++) {
        json.append(",\"c").append(column).append("\":").append(record + column);
      }
      byte[] value = Bytes.toBytes(json.append('}').toString());
      kafka.producer().send(new ProducerRecord<>(topic, Bytes.toBytes(key), value));
      bytes += value.length;
    }
    kafka.producer().flush();
    return bytes;
  }

  /** Throws unless each key has the cells of its last record. */
  void check(HBaseClient hbase, String table) {
    BitSet seen = new BitSet();
    hbase.forEachRow(
        table,
        row -> {
          int key = Integer.parseInt(Bytes.toString(row.getRow()));
          int last =
              hot ? records - 1 : key / OPEN_KEYS * ROUND + ROUND - OPEN_KEYS + key % OPEN_KEYS;
          boolean isRight =
              row.size() == columns + 1
                  && Bytes.toString(cell(row, "text")).equals(text(last))
                  && IntStream.range(0, columns)
                      .allMatch(column -> Bytes.toLong(cell(row, "c" + column)) == last + column);
          if (!isRight) {
            throw new IllegalStateException("Row " + key + " of " + table + " is wrong");
          }
          seen.set(key);
        });
    if (seen.cardinality() != rows()) {
      throw new IllegalStateException(table + " has " + seen.cardinality() + " rows");
    }
  }

  private static byte[] cell(org.apache.hadoop.hbase.client.Result row, String qualifier) {
    return row.getValue(Bytes.toBytes("f"), Bytes.toBytes(qualifier));
  }

  private String text(int record) {
    return StringUtils.leftPad(Integer.toString(record), textBytes, 'x');
  }
}
