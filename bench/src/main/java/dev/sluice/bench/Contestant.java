package dev.sluice.bench;

import java.io.IOException;
import java.util.List;

/** A program that works off a run's input into the run's table or topic, and exits. */
interface Contestant {
  String label();

  Launch launch(Run run, Workload workload, List<String> jvmOptions) throws IOException;
}
