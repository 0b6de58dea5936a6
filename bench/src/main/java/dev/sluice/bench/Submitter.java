package dev.sluice.bench;

import java.io.IOException;
import java.util.List;

/** Runs Sluice with these arguments, in the run's directory, and throws unless it exits with 0. */
interface Submitter {
  void submit(Run run, List<String> arguments) throws IOException, InterruptedException;
}
