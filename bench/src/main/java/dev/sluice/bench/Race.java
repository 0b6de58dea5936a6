package dev.sluice.bench;

import java.io.IOException;

/** One job that several engines can run, on inputs of any size. */
interface Race {
  /** So few that a run over them costs only the engine's start and stop. */
  int START_UP_RECORDS = 2_000;

  /** Loads the input unless it is there, and throws unless the output equals the model's. */
  Cost run(Contestant engine, int records) throws IOException, InterruptedException;
}
