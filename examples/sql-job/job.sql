-- The job of ../orders/job.json, written as SQL.
SET name = orders-example;
SET kafka.bootstrap.servers = ${KAFKA:-localhost:9092};
SET hbase.zookeeper.quorum = ${ZK:-localhost};

CREATE TABLE orders (op_type string, id string, customer string, status string, amount decimal(12,2))
TBLPROPERTIES ('type' = 'kafka', 'format' = 'json');

CREATE TABLE customers (rowkey string, name string, tier int)
TBLPROPERTIES ('type' = 'hbase', 'encoding' = 'text');

CREATE TABLE shipments (id string, name string, amount decimal(12,2))
TBLPROPERTIES ('type' = 'kafka', 'key' = 'id');

-- The HBase table has the topic's name, so it is described here and not declared.
INSERT INTO orders WITH (type = 'HBaseWrite', rowkey = 'id', encoding = 'text', temp_table = 'enriched')
SELECT o.op_type, o.id, o.status, o.amount, c.name, c.tier
FROM orders o LEFT JOIN customers c ON c.rowkey = o.customer;

INSERT INTO shipments
SELECT id, name, amount FROM enriched WHERE status = 'shipped';
