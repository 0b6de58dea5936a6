CREATE TABLE shipments (
  rowkey STRING,
  f ROW<carrier STRING, parcels INT>,
  PRIMARY KEY (rowkey) NOT ENFORCED
) WITH (
  'connector' = 'hbase-2.2',
  'table-name' = '${SHIPMENTS}',
  'zookeeper.quorum' = '${ZK}',
  'lookup.async' = 'true'
);

CREATE TABLE shipped (carrier STRING, parcels INT) LIKE outgoing;

INSERT INTO shipped
SELECT /*+ LOOKUP('table'='shipments', 'async'='true', 'output-mode'='allow_unordered', 'capacity'='1000') */
       o.id, o.status, o.quantity, o.amount, o.updated_at, shipments.f.carrier, shipments.f.parcels
FROM (
  SELECT `after`.id AS id, `after`.status AS status, `after`.quantity AS quantity,
         `after`.amount AS amount, `after`.updated_at AS updated_at,
         REVERSE(`after`.id) AS shipment, seen
  FROM orders
) o
LEFT JOIN shipments FOR SYSTEM_TIME AS OF o.seen ON shipments.rowkey = o.shipment;
