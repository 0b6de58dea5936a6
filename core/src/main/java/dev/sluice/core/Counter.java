package dev.sluice.core;

/** What a batch counts. */
public enum Counter {
  /** Messages read. */
  RECORDS,
  /** Bytes of their keys and values. */
  BYTES,
  /** Messages with no row in them: heartbeats, DDL events, tombstones of an event stream. */
  PASSED_OVER,
  /** Bad records dropped by {@code "onError": "skip"}. */
  SKIPPED,
  /** Bad records kept as dead letters. */
  DEAD_LETTERS,
  /** Rows that came too late for a window or a stream join. */
  LATE,
  /** HBase rows and Kafka records written. */
  WRITTEN,
  /** Rows that were looked up in HBase. */
  LOOKUPS,
  /** Keys that those lookups had to fetch. */
  LOOKUP_GETS,
  /** Fetched keys that had no row. */
  LOOKUP_ABSENT,
  /** The time that tasks spent on those fetches. */
  LOOKUP_MICROS
}
