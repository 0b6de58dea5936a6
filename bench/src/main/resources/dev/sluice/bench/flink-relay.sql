INSERT INTO outgoing
SELECT `after`.id, `after`.status, `after`.quantity, `after`.amount, `after`.updated_at
FROM orders
WHERE `after`.quantity > ${LARGE_QUANTITY};
