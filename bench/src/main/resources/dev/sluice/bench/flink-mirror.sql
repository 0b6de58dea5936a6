CREATE TABLE changing (${ORDER_COLUMNS}, PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'kafka',
  'topic' = '${TOPIC}',
  'format' = 'debezium-json',
  'properties.bootstrap.servers' = '${KAFKA}',
  'properties.group.id' = '${NAME}',
  'properties.max.poll.records' = '5000',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'latest-offset'
);

CREATE TABLE mirror (
  f ROW<customer_id STRING, status STRING, quantity INT, amount DOUBLE, currency STRING,
        product STRING, warehouse STRING, address STRING, note STRING, created_at BIGINT,
        updated_at BIGINT>,
  PRIMARY KEY (rowkey) NOT ENFORCED
) LIKE target;

INSERT INTO mirror
SELECT id, ROW(customer_id, status, quantity, amount, currency, product, warehouse, address, note,
               created_at, updated_at)
FROM changing;
