package dev.sluice.conf;

/** How a value is laid out in an HBase cell. */
public enum Encoding {
  BINARY,
  TEXT,
  FLINK,
  HBASE_SPARK
}
