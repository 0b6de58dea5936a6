CREATE TABLE enriched (
  f ROW<status STRING, quantity INT, amount DOUBLE, updated_at BIGINT, name STRING, tier INT>
) LIKE target;

INSERT INTO enriched
SELECT id, ROW(status, quantity, amount, updated_at, name, tier)
FROM (
  SELECT o.`after`.id AS id, o.`after`.status AS status, o.`after`.quantity AS quantity,
         o.`after`.amount AS amount, o.`after`.updated_at AS updated_at,
         c.f.name AS name, c.f.tier AS tier
  FROM (SELECT `after`, `after`.customer_id AS customer_id, seen FROM orders) o
  LEFT JOIN customers FOR SYSTEM_TIME AS OF o.seen AS c ON c.rowkey = o.customer_id
);
