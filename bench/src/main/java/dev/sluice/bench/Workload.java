package dev.sluice.bench;

import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.Query;

/** What is measured. Flink's HBase sink is flushed at the size that suits each. */
enum Workload {
  LIFECYCLE(History.LIFECYCLE, Query.LOOKUP),
  INSERTS(History.INSERTS, Query.LOOKUP),
  PROJECT(History.INSERTS, Query.FILTER),
  MIRROR(History.LIFECYCLE, Query.MIRROR),
  SHIPMENTS(History.INSERTS, Query.SHIPMENT),
  RELAY(History.INSERTS, Query.RELAY);

  final History history;
  final Query query;

  Workload(History history, Query query) {
    this.history = history;
    this.query = query;
  }

  int flinkFlushRows() {
    return history == History.LIFECYCLE ? 50_000 : 2_000;
  }
}
