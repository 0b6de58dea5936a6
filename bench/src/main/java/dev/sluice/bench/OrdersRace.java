package dev.sluice.bench;

import dev.sluice.bench.orders.TableModel;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** A job over changes to orders. */
final class OrdersRace implements Race {
  private final Servers servers;
  private final Workload workload;
  private final RunOptions options;
  private final Map<Integer, TableModel> models = new HashMap<>();

  OrdersRace(Servers servers, Workload workload, RunOptions options) {
    this.servers = servers;
    this.workload = workload;
    this.options = options;
  }

  @Override
  public Cost run(Contestant engine, int records) throws IOException, InterruptedException {
    TableModel model =
        models.computeIfAbsent(
            records, size -> new TableModel(workload.history, size, workload.query));
    String label = workload.name().toLowerCase(Locale.ROOT) + "_" + engine.label();
    boolean toKafka = workload.query.writesToKafka();
    Run run =
        toKafka
            ? Run.toTopic(label, servers, load(records), options.partitions)
            : Run.create(label, servers, load(records));
    PageCache.load(servers.kafka(), run.topic());
    Cost cost = run.execute(engine.launch(run, workload, options.jvm.all()));
    if (toKafka) {
      model.check(servers.kafka(), run.name());
    } else {
      model.check(servers.hbase(), run.name());
      servers.hbase().dropTable(run.name());
    }
    if (engine == Engine.SLUICE) {
      run.checkCommitted();
    }
    return cost;
  }

  private String load(int records) throws IOException {
    if (workload == Workload.SHIPMENTS) {
      servers.loadShipments(records);
    }
    return workload == Workload.MIRROR
        ? servers.debeziumTopic(workload.history, records, options.partitions)
        : servers.topic(workload.history, records, options.partitions);
  }
}
