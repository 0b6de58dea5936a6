CREATE TABLE events (
  id BIGINT, k STRING, v INT, millis BIGINT,
  ts AS TO_TIMESTAMP_LTZ(millis, 3),
  WATERMARK FOR ts AS ts - INTERVAL '5' SECOND
) WITH (
  'connector' = 'kafka',
  'topic' = '${TOPIC}',
  'format' = 'json',
  'properties.bootstrap.servers' = '${KAFKA}',
  'properties.group.id' = '${NAME}',
  'properties.max.poll.records' = '5000',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'latest-offset'
);

CREATE TABLE replies WITH ('topic' = '${TOPIC}-replies') LIKE events;

CREATE TABLE target (k STRING, n BIGINT, total BIGINT) WITH (
  'connector' = 'kafka',
  'topic' = '${NAME}',
  'format' = 'json',
  'properties.bootstrap.servers' = '${KAFKA}',
  'properties.linger.ms' = '20',
  'properties.batch.size' = '262144'
);

INSERT INTO target ${SQL};
