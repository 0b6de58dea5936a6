package dev.sluice.bench;

import dev.sluice.bench.peers.BareWriter;
import java.io.IOException;
import java.util.List;

/** The most that HBase can take: a client that reads nothing, and writes the same cells. */
enum BareClient implements Contestant {
  INSTANCE;

  @Override
  public String label() {
    return "bare";
  }

  @Override
  public Launch launch(Run run, Workload workload, List<String> jvmOptions) throws IOException {
    long records = run.servers().size(run.topic());
    return Engine.spark(
        BareWriter.class,
        List.of(run.servers().hbase().quorum(), run.name(), Long.toString(records)),
        jvmOptions);
  }
}
