package dev.sluice.conf;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/**
 * One reading of a job: its variables, its files, and the problems and secrets met so far. A value
 * that cannot be had is an {@link IllegalArgumentException} whose message is for the user.
 */
final class Reading {
  private static final String FILE_PREFIX = "file:";
  private static final int MAX_VARIABLES = 500;

  final Secrets secrets = new Secrets();

  /** The SQL names of what has been left out of the job for its mistakes. */
  final Set<String> brokenNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** What queries must call the sources and HBase tables that they name as {@code db.t}. */
  final Map<String, String> renamedTables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final String jobFile;
  private final Map<String, String> variables;
  private final Resources resources;
  private final StringSubstitutor substitutor;

  /** By their texts, as a table's mistake is met in each of its roles. */
  private final Map<String, Problem> problems = new LinkedHashMap<>();

  Reading(String jobFile, Map<String, String> variables, Resources resources) {
    this.jobFile = jobFile;
    this.variables = variables;
    this.resources = resources;
    this.substitutor =
        new StringSubstitutor(this::lookUp)
            .setValueDelimiterMatcher(null)
            .setEnableSubstitutionInVariables(true)
            .setDisableSubstitutionInValues(true);
  }

  void report(Place place, String message) {
    Problem problem = Problem.at(place, message);
    problems.putIfAbsent(problem.toString(), problem);
  }

  boolean isSql() {
    return jobFile.toLowerCase(Locale.ROOT).endsWith(".sql");
  }

  /** For looking ahead: a value's mistake is reported later, when its turn comes. */
  <T> Optional<T> quietly(Supplier<T> value) {
    try {
      return Optional.of(value.get());
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** As {@link #text}, but as written if its variables are faulty. */
  String peek(Node node) {
    return quietly(() -> text(node)).orElse(node.text).trim();
  }

  boolean canRead(String location) {
    return quietly(() -> bytesOf(file(substitute(location)))).isPresent();
  }

  List<Problem> problems() {
    return Problem.sorted(new ArrayList<>(problems.values())).stream()
        .map(problem -> Problem.at(problem.place(), secrets.redact(problem.message())))
        .collect(Collectors.toList());
  }

  /** A scalar's text, with its variables filled in. */
  String text(Node node) {
    if (node.kind != Node.Kind.SCALAR) {
      throw new IllegalArgumentException("expected a single value, such as a text in quotes");
    }
    return substitute(node.text);
  }

  String substitute(String text) {
    if (StringUtils.countMatches(text, "${") > MAX_VARIABLES) {
      throw new IllegalArgumentException(
          "it holds more than the limit of " + MAX_VARIABLES + " variables");
    }
    return substitutor.replace(text);
  }

  String file(String location) {
    return Locations.file(jobFile, location);
  }

  String directory(String location) {
    return Locations.directory(jobFile, location);
  }

  byte[] bytesOf(String file) {
    try {
      byte[] bytes = resources.read(file);
      Locations.checkSize(bytes.length);
      return bytes;
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw unreadable(file, "there is no such file", e);
    } catch (AccessDeniedException e) {
      throw unreadable(file, "permission denied", e);
    } catch (IOException e) {
      throw unreadable(file, String.valueOf(e.getMessage()), e);
    }
  }

  String textOf(String file) {
    try {
      return tidy(
          StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytesOf(file))).toString());
    } catch (CharacterCodingException e) {
      throw unreadable(file, "it is not UTF-8 text. Save it as UTF-8", e);
    }
  }

  /** Drops a byte-order mark, and makes every line end a line feed. */
  private static String tidy(String text) {
    return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }

  private static IllegalArgumentException unreadable(String file, String why, Exception cause) {
    return new IllegalArgumentException("cannot read " + file + ": " + why, cause);
  }

  private String lookUp(String reference) {
    if (reference.startsWith(FILE_PREFIX)) {
      String secret =
          textOf(file(reference.substring(FILE_PREFIX.length()))).replaceFirst("\n+\\z", "");
      secrets.add(secret);
      return secret;
    }
    String[] nameAndDefault = reference.split(":-", 2);
    String name = nameAndDefault[0];
    String value = variables.containsKey(name) ? variables.get(name) : System.getenv(name);
    if (nameAndDefault.length == 2 && (value == null || value.isEmpty())) {
      value = nameAndDefault[1];
    }
    if (value == null) {
      throw new IllegalArgumentException(
          "the variable "
              + name
              + " is not set. Pass --set "
              + name
              + "=VALUE, export it, or write ${"
              + name
              + ":-default}");
    }
    secrets.addVariable(name, value);
    return value;
  }
}
