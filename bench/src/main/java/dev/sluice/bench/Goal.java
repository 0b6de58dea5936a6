package dev.sluice.bench;

import static dev.sluice.bench.Engine.FLINK;
import static dev.sluice.bench.Engine.SPARK;

import java.util.List;
import java.util.Locale;

/** The workloads, each with its usual size and the multiple of each peer's rate that it aims at. */
@SuppressWarnings("ImmutableEnumChecker")
enum Goal {
  LIFECYCLE(10_000_000, new Aim(FLINK, 3), new Aim(SPARK, 6, 4_000_000)),
  INSERTS(2_000_000, new Aim(FLINK, 2), new Aim(BareClient.INSTANCE, 0.9)),
  MIRROR(5_000_000, new Aim(FLINK, 3)),
  SHIPMENTS(5_000_000, new Aim(FLINK, 3)),
  RELAY(10_000_000, new Aim(FLINK, 2), new Aim(SPARK, 2)),
  TUMBLING(10_000_000, new Aim(FLINK, 1), new Aim(SPARK, 2)),
  SESSION(10_000_000, new Aim(FLINK, 1), new Aim(SPARK, 2)),
  JOIN(4_000_000, new Aim(FLINK, 1), new Aim(SPARK, 2)),
  PROJECT(10_000_000, new Aim(FLINK, 2), new Aim(SPARK, 2));

  /** A slow peer gets at most as many records as keep it busy for about three minutes. */
  record Aim(Contestant peer, double multiple, int mostRecords) {
    Aim(Contestant peer, double multiple) {
      this(peer, multiple, Integer.MAX_VALUE);
    }
  }

  final int records;
  final List<Aim> aims;

  Goal(int records, Aim... aims) {
    this.records = records;
    this.aims = List.of(aims);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  Race race(Servers servers, RunOptions options) {
    return switch (this) {
      case TUMBLING, SESSION, JOIN ->
          new StatefulRace(servers, StatefulQuery.valueOf(name()), options);
      default -> new OrdersRace(servers, Workload.valueOf(name()), options);
    };
  }
}
