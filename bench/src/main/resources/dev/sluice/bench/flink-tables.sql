CREATE TABLE orders (
  op_type STRING,
  `before` ROW<${ORDER_COLUMNS}>,
  `after` ROW<${ORDER_COLUMNS}>,
  seen AS PROCTIME()
) WITH (
  'connector' = 'kafka',
  'topic' = '${TOPIC}',
  'format' = 'avro',
  'properties.bootstrap.servers' = '${KAFKA}',
  'properties.group.id' = '${NAME}',
  'properties.max.poll.records' = '5000',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'latest-offset'
);

CREATE TABLE customers (
  rowkey STRING,
  f ROW<name STRING, tier INT>,
  PRIMARY KEY (rowkey) NOT ENFORCED
) WITH (
  'connector' = 'hbase-2.2',
  'table-name' = 'customers',
  'zookeeper.quorum' = '${ZK}',
  'lookup.cache' = 'PARTIAL',
  'lookup.partial-cache.max-rows' = '100000',
  'lookup.partial-cache.expire-after-write' = '1h'
);

CREATE TEMPORARY TABLE target (rowkey STRING NOT NULL) WITH (
  'connector' = 'hbase-2.2',
  'table-name' = '${NAME}',
  'zookeeper.quorum' = '${ZK}',
  'sink.buffer-flush.max-rows' = '${FLUSH_ROWS}',
  'sink.buffer-flush.max-size' = '128mb',
  'sink.buffer-flush.interval' = '10s'
);

CREATE TEMPORARY TABLE outgoing (
  id STRING, status STRING, quantity INT, amount DOUBLE, updated_at BIGINT
) WITH (
  'connector' = 'kafka',
  'topic' = '${NAME}',
  'format' = 'json',
  'properties.bootstrap.servers' = '${KAFKA}',
  'properties.linger.ms' = '20',
  'properties.batch.size' = '262144'
);
