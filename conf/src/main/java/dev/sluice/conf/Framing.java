package dev.sluice.conf;

/** What comes before an Avro record in a message. */
public enum Framing {
  /** Nothing. */
  PLAIN,
  /** A zero byte and the schema's id in a registry. */
  CONFLUENT,
  /** Avro's marker and the schema's fingerprint. */
  SINGLE_OBJECT
}
