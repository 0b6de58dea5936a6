CREATE TABLE rare (
  f ROW<status STRING, quantity INT, amount DOUBLE, updated_at BIGINT>
) LIKE target;

INSERT INTO rare
SELECT id, ROW(status, quantity, amount, updated_at)
FROM (
  SELECT `after`.id AS id, `after`.status AS status, `after`.quantity AS quantity,
         `after`.amount AS amount, `after`.updated_at AS updated_at
  FROM orders
  WHERE `after`.quantity = ${RARE_QUANTITY}
);
