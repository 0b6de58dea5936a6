package dev.sluice.bench;

import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.Query;

/** What is measured. Flink's sink is flushed at the size that suits each. */
enum Workload {
  LIFECYCLE(History.LIFECYCLE, Query.LOOKUP, 50_000),
  INSERTS(History.INSERTS, Query.LOOKUP, 2_000),
  PROJECT(History.INSERTS, Query.FILTER, 2_000);

  final History history;
  final Query query;
  final int flinkFlushRows;

  Workload(History history, Query query, int flinkFlushRows) {
    this.history = history;
    this.query = query;
    this.flinkFlushRows = flinkFlushRows;
  }
}
