package dev.sluice.bench;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.time.StopWatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs compatibility cases, and prints a line for each. */
@Command(name = "compat", description = "Checks bundles under real spark-submit against a model.")
final class CompatibilityCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "CASE",
      completionCandidates = Names.class,
      showDefaultValue = picocli.CommandLine.Help.Visibility.NEVER,
      description = "By default the quick ones of: ${COMPLETION-CANDIDATES}.")
  List<String> names = new ArrayList<>();

  @Option(names = "--all", description = "Runs every case.")
  boolean all;

  @Override
  public Integer call() {
    List<Case> cases =
        names.isEmpty() || all
            ? Cases.ALL.stream().filter(each -> all || each.isQuick()).toList()
            : names.stream().map(this::named).toList();
    int passed = 0;
    try (Stage stage = new Stage()) {
      for (Case each : cases) {
        passed += passes(each, stage) ? 1 : 0;
      }
    }
    System.out.println(passed + " passed, " + (cases.size() - passed) + " failed");
    return passed == cases.size() ? 0 : 1;
  }

  private Case named(String name) {
    return Cases.ALL.stream()
        .filter(each -> each.name().equals(name))
        .findAny()
        .orElseThrow(() -> new ParameterException(spec.commandLine(), "There is no case " + name));
  }

  private static boolean passes(Case each, Stage stage) {
    StopWatch watch = StopWatch.createStarted();
    try {
      each.check().run(stage);
      System.out.printf("ok      %s (%d s)%n", each.name(), watch.getDuration().toSeconds());
      return true;
    } catch (Exception e) {
      System.out.println("FAILED  " + each.name() + ": " + ExceptionUtils.getStackTrace(e));
      return false;
    }
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Cases.ALL.stream().map(Case::name).iterator();
    }
  }
}
