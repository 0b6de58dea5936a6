package dev.sluice.conf;

/** How a message's value is laid out. */
public enum Format {
  AVRO,
  JSON,
  DELIMITED,
  TEXT,
  BYTES
}
