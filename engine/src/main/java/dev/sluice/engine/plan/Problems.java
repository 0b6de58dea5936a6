package dev.sluice.engine.plan;

import dev.sluice.conf.Place;
import dev.sluice.conf.Problem;
import dev.sluice.conf.SettingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.spark.sql.AnalysisException;

/** Gathers a job's mistakes, and the tables that they spoil, so that each is reported once. */
final class Problems {
  private final List<Problem> found = new ArrayList<>();
  private final Set<String> broken = new HashSet<>();

  Problems(Collection<String> brokenNames) {
    brokenNames.forEach(this::spoil);
  }

  List<Problem> found() {
    return found;
  }

  void add(Place place, String message) {
    found.add(Problem.at(place, message));
  }

  void spoil(String table) {
    broken.add(table.toLowerCase(Locale.ROOT));
  }

  /** Whether a query that reads these tables would only repeat a mistake found already. */
  boolean spoils(Set<String> tables) {
    return !Collections.disjoint(broken, tables);
  }

  /** Runs a step of planning, and gives a mistake the place of its key. */
  <T> Optional<T> attempt(Function<String, Place> placeOfKey, Supplier<T> step) {
    return attempt(placeOfKey, line -> placeOfKey.apply("sql"), step);
  }

  /** Likewise, and gives a mistake in SQL the place of its line. */
  <T> Optional<T> attempt(
      Function<String, Place> placeOfKey, IntFunction<Place> placeOfLine, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (SettingException e) {
      add(placeOfKey.apply(e.key()), String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      add(placeOfLine.apply(1), "The SQL is nested too deeply. Split it into several pipelines.");
    } catch (Exception e) {
      if (!(e instanceof AnalysisException)) {
        throw e;
      }
      AnalysisException sql = (AnalysisException) e;
      add(
          placeOfLine.apply(sql.line().isDefined() ? (Integer) sql.line().get() : 1),
          "SQL: " + brief(sql));
    }
    return Optional.empty();
  }

  /** Spark's message without its plan, its codes and its own positions. */
  private static String brief(AnalysisException error) {
    return error
        .message()
        .replaceFirst("(?s);\\s*\\n.*", "")
        .replaceFirst("^\\[[A-Z_.0-9]+\\] ", "")
        .replaceFirst(" SQLSTATE: \\w+", "")
        .replaceFirst(" expecting \\{[^}]{200,}\\}", "")
        .replaceAll("\\s*\\n\\s*", " ")
        .trim();
  }
}
