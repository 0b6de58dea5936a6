package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.engine.access.Rights;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.engine.plan.Planner;
import dev.sluice.engine.plan.Sessions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code sluice explain}. */
@Command(
    name = "explain",
    description =
        "Shows a job's schemas, lookups, shuffles, state and rights, with no server running.")
final class ExplainCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private JobOptions options;

  @Option(names = "--mermaid", description = "Prints a Mermaid flowchart in place of text.")
  private boolean mermaid;

  @Override
  public void run() {
    Job job = options.load();
    PlannedJob plan = Planner.preview(job, Sessions.local(job));
    Explanation explanation = new Explanation(job, plan.outline(), Rights.of(job, plan));
    (mermaid ? explanation.mermaid() : explanation.text())
        .forEach(Sluice.of(command).out()::println);
  }
}
