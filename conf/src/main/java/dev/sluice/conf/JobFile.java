package dev.sluice.conf;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Reads job files. */
public final class JobFile {
  private static final String NAME_OF_TEXT = "job.json";

  private JobFile() {}

  /**
   * Loads the job at a path or URI. {@code variables} come before the environment's.
   *
   * @throws InvalidJobException with every mistake
   */
  public static Job load(String location, Map<String, String> variables, Resources resources) {
    return read(location, variables, resources).validJob();
  }

  /** As {@link #load}, but returns the mistakes along with what is sound. */
  public static Loaded read(String location, Map<String, String> variables, Resources resources) {
    return read(location, variables, resources, Metastore.NONE);
  }

  /** As {@link #read(String, Map, Resources)}, with the tables that the metastore holds. */
  public static Loaded read(
      String location, Map<String, String> variables, Resources resources, Metastore metastore) {
    Reading reading = new Reading(location, variables, resources);
    Node root;
    try {
      if (reading.isSql()) {
        SqlSyntax sql = SqlSyntax.parse(location, reading.textOf(location));
        root = new TableBinder(reading, metastore, sql.tables()).bind(sql.job());
      } else {
        Node json = JsonSyntax.parse(location, reading.textOf(location));
        root = new TableBinder(reading, metastore, Collections.emptyList()).bind(json);
      }
    } catch (InvalidJobException e) {
      return unreadable(location, e.problems());
    } catch (IllegalArgumentException e) {
      String message = Secrets.hideUserInfo("Cannot load the job: " + e.getMessage() + ".");
      return unreadable(
          location, Collections.singletonList(Problem.at(Place.of(location, 0), message)));
    }
    return new JobAssembler(root, reading).assemble();
  }

  /** As {@link #load}, for the text of a job file in the working directory. */
  public static Job parse(String text) {
    return parse(text, Collections.emptyMap(), Resources.local());
  }

  /**
   * As {@link #load}, for the text of a job file. Relative paths reach {@code resources} as
   * written.
   */
  public static Job parse(String text, Map<String, String> variables, Resources resources) {
    return load(
        NAME_OF_TEXT,
        variables,
        location ->
            location.equals(NAME_OF_TEXT)
                ? text.getBytes(StandardCharsets.UTF_8)
                : resources.read(location));
  }

  private static Loaded unreadable(String location, List<Problem> problems) {
    Node empty = Node.object(Place.of(location, 0), Collections.emptyList());
    Reading unheard = new Reading(location, Collections.emptyMap(), Resources.local());
    return new Loaded(
        new JobAssembler(empty, unheard).assemble().job(), problems, Collections.emptySet());
  }
}
