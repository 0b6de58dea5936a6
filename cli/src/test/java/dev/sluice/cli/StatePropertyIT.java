package dev.sluice.cli;

import java.io.IOException;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Every kind of window and join, against a model, whatever the cuts. {@code sluice.seed} varies it.
 */
class StatePropertyIT extends LiveCase {
  @Test
  void resultsAndLateRecordsDoNotDependOnBatches() throws IOException {
    StateWorkload workload =
        new StateWorkload(kafka, hbase, new Random(Integer.getInteger("sluice.seed", 1)));
    Set<String> pipelines = StateWorkload.QUERIES.keySet();
    String inSteps = workload.newJob();
    int smallest = Integer.getInteger("sluice.smallestBatch", 25);
    workload.send(20);
    workload.job(directory, inSteps, pipelines, smallest).catchUp().succeeded();
    workload.send(380);
    workload.job(directory, inSteps, pipelines, 10 * smallest).catchUp().succeeded();
    workload.verify(directory, inSteps, pipelines);

    String atOnce = workload.newJob();
    workload.job(directory, atOnce, pipelines, 100_000).catchUp().succeeded();
    workload.verify(directory, atOnce, pipelines);
  }
}
