package dev.sluice.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One workload, as each engine has run it in turn. */
record Comparison(Goal goal, Map<Contestant, Result> results) {
  static final String HEADING =
      """
      | Workload | Engine | Million records | Whole process, s (range) | Start-up, s | Records/s \
      | CPU s per million | Sluice's multiple | With start-up | Target |
      |---|---|--:|--:|--:|--:|--:|--:|--:|---|\
      """;

  static Comparison measure(Goal goal, Servers servers, RunOptions options, int warmUps)
      throws IOException, InterruptedException {
    Race race = goal.race(servers, options);
    int records = options.records > 0 ? options.records : goal.records;
    Map<Contestant, Result> results = new LinkedHashMap<>();
    results.put(Engine.SLUICE, new Result(records));
    goal.aims.forEach(
        aim -> results.put(aim.peer(), new Result(Math.min(records, aim.mostRecords()))));
    results.keySet().removeIf(engine -> !options.engines.contains(engine.label()));
    List<Contestant> order = new ArrayList<>(results.keySet());
    for (int i = 0; i < warmUps; i++) {
      race.run(order.get(0), records);
    }
    for (int round = 1; round <= options.runs; round++) {
      for (Contestant engine : order) {
        Result result = Objects.requireNonNull(results.get(engine));
        result.startUp().add(race.run(engine, Race.START_UP_RECORDS));
        Cost cost = race.run(engine, result.records());
        result.whole().add(cost);
        System.err.printf(
            Locale.ROOT,
            "%-9s %-6s %6.1f s, %6.1f s of CPU; the output is right%n",
            goal.label(),
            engine.label(),
            cost.seconds(),
            cost.cpuSeconds());
      }
      Collections.rotate(order, -1);
    }
    return new Comparison(goal, results);
  }

  /** Sluice's rate over the peer's; empty unless both have run for long enough. */
  Optional<Double> multiple(Contestant peer) {
    Result ours = results.get(Engine.SLUICE);
    Result theirs = results.get(peer);
    return ours == null || theirs == null || ours.isTooShort() || theirs.isTooShort()
        ? Optional.empty()
        : Optional.of(ours.rate() / theirs.rate());
  }

  /** The medians, as rows under {@link #HEADING}. */
  List<String> rows() {
    List<String> rows = new ArrayList<>();
    results.forEach((engine, result) -> rows.add(row(engine, result, rows.isEmpty())));
    return rows;
  }

  private String row(Contestant engine, Result result, boolean isFirst) {
    var range = result.whole().stream().mapToDouble(Cost::seconds).summaryStatistics();
    return format(
        "| %s | %s | %.1f | %.1f (%.1f-%.1f) | %.1f | %s | %s |",
        isFirst ? "`" + goal.label() + "`" : "",
        engine.label(),
        result.records() / 1e6,
        result.seconds(),
        range.getMin(),
        range.getMax(),
        Cost.median(result.startUp()).seconds(),
        result.isTooShort()
            ? "too short | "
            : format(
                "%,d,000 | %.1f", Math.round(result.rate() / 1000), result.cpuSecondsPerMillion()),
        goal.aims.stream()
            .filter(aim -> aim.peer().equals(engine))
            .findAny()
            .flatMap(aim -> multiple(engine).map(multiple -> verdict(aim, multiple, result)))
            .orElse(" | | "));
  }

  private String verdict(Goal.Aim aim, double multiple, Result peer) {
    return format(
        "**%.2f** | %.2f | %.1f: %s",
        multiple,
        Objects.requireNonNull(results.get(Engine.SLUICE)).wholeRate() / peer.wholeRate(),
        aim.multiple(),
        multiple >= aim.multiple() ? "met" : "missed");
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
