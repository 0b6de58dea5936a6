package dev.sluice.conf;

/** The envelope that a change-capture tool puts around a row. */
public enum Cdc {
  DEBEZIUM,
  OGG,
  CANAL,
  MAXWELL
}
