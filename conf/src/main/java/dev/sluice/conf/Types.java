package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The kinds of value that settings share. */
final class Types {
  /** Any text, kept exactly. */
  static final Type<String> VERBATIM =
      Type.of("text", (node, reading) -> reading.text(node), Shape.TEXT, Shape.NUMBER);

  static final Type<String> TEXT =
      Type.of("text", (node, reading) -> notBlank(reading.text(node)), Shape.TEXT);
  static final Type<String> SECRET =
      VERBATIM.then(
          "secret",
          (text, reading) -> {
            reading.secrets.add(text);
            return text;
          });
  static final Type<String> COLUMN = TEXT.map("column", Names::unquote);
  static final Type<String> JOB_NAME = TEXT.map("text", Types::jobName);
  static final Type<String> TOPIC = TEXT.map("topic", Types::topic);
  static final Type<String> DIRECTORY =
      TEXT.then("directory", (text, reading) -> reading.directory(text));
  static final Type<String> FILE = TEXT.then("file", (text, reading) -> reading.file(text));
  static final Type<String> FILE_TEXT = FILE.then("file", (file, reading) -> reading.textOf(file));
  static final Type<byte[]> FILE_BYTES =
      FILE.then("file", (file, reading) -> reading.bytesOf(file));
  static final Type<Duration> DURATION = TEXT.map("duration", Durations::parse);
  static final Type<Duration> POSITIVE_DURATION = DURATION.map("duration", Types::positive);
  static final Type<Long> COUNT = VERBATIM.map("number", Types::count);
  static final Type<ZoneId> ZONE = TEXT.map("time zone", Types::zone);
  static final Type<List<String>> COLUMN_NAMES = listOf(TEXT).map("columns", Types::columnNames);
  static final Type<List<ColumnConf>> COLUMN_LIST =
      listOf(TEXT).map("column list", parts -> ColumnLists.parse(String.join(",", parts)));

  private Types() {}

  /** One of an enum's constants. */
  static <E extends Enum<E>> Type<E> word(Class<E> constants) {
    return word(Words.of(constants));
  }

  static <T> Type<T> word(Words<T> words) {
    String label = words.all().stream().map(w -> "`" + w + "`").collect(Collectors.joining(", "));
    return TEXT.map(label, words::parse).withWords(words.all());
  }

  /** A list, or a single value that stands for a list of one. */
  static <T> Type<List<T>> listOf(Type<T> item) {
    return Type.of(
        "list of " + item.label + "s",
        (node, reading) ->
            Collections.unmodifiableList(
                node.asList().stream()
                    .map(n -> item.read(n, reading))
                    .collect(Collectors.toList())),
        Shape.TEXT,
        Shape.TEXT_LIST);
  }

  /** An object with keys of the user's choice. Each faulty member is reported on its own line. */
  static <T> Type<Map<String, T>> mapOf(String label, Type<T> value) {
    return Type.of(label, (node, reading) -> members(node, value, reading), Shape.MAP);
  }

  static Type<Values> section(Section section) {
    return Type.of("object", section::read, Shape.SECTION).withSections(section);
  }

  /** A list of sections. With several kinds, each object's {@code type} picks its own. */
  static Type<List<Values>> sections(Section... kinds) {
    return Type.of(
            "list",
            (Node node, Reading reading) ->
                node.asList().stream()
                    .map(item -> Section.readOneOf(Arrays.asList(kinds), item, reading))
                    .collect(Collectors.toList()),
            Shape.SECTION_LIST)
        .withSections(kinds);
  }

  static void requireObject(Node node) {
    if (node.kind != Node.Kind.OBJECT) {
      throw new IllegalArgumentException("expected an object in { }");
    }
  }

  static String topic(String name) {
    if (!name.matches("[A-Za-z0-9._-]{1,249}")) {
      throw new IllegalArgumentException(
          "'" + name + "' is not a topic name. Use letters, digits, '.', '_' and '-'");
    }
    return name;
  }

  private static <T> Map<String, T> members(Node node, Type<T> type, Reading reading) {
    requireObject(node);
    Map<String, T> values = new LinkedHashMap<>();
    Map<String, Place> seen = new LinkedHashMap<>();
    boolean faulty = false;
    for (Node.Member member : node.members) {
      Place first = seen.putIfAbsent(member.key, member.place);
      if (first != null) {
        reading.report(member.place, Messages.repeated(member.key, first));
      } else if (member.value.kind != Node.Kind.NULL) {
        try {
          values.put(member.key, type.read(member.value, reading));
        } catch (IllegalArgumentException e) {
          reading.report(member.place, Messages.invalid(member.key, e));
          faulty = true;
        }
      }
    }
    if (faulty) {
      throw new AlreadyReported();
    }
    return Collections.unmodifiableMap(values);
  }

  private static String notBlank(String text) {
    if (text.trim().isEmpty()) {
      throw new IllegalArgumentException("it is empty");
    }
    return text.trim();
  }

  /** The name becomes part of paths and row keys. */
  private static String jobName(String name) {
    if (!name.matches("[^/\\\\:\\p{Cntrl}]{1,200}") || name.matches("\\.+")) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name a job. Use up to 200 characters, with no slash or colon");
    }
    return name;
  }

  static Duration positive(Duration duration) {
    if (duration.isZero()) {
      throw new IllegalArgumentException("it must be longer than zero");
    }
    return duration;
  }

  private static long count(String text) {
    String digits = text.trim().replace("_", "");
    if (!digits.matches("0*[1-9][0-9]{0,17}")) {
      throw new IllegalArgumentException("'" + text + "' is not a whole number above zero");
    }
    return Long.parseLong(digits);
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(
          ZoneId.getAvailableZoneIds().stream()
              .filter(text::equalsIgnoreCase)
              .findAny()
              .orElse(text.toUpperCase(Locale.ROOT)));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a time zone such as UTC, Europe/Paris or +08:00", e);
    }
  }

  private static List<String> columnNames(List<String> parts) {
    List<String> names = new ArrayList<>();
    for (String part : parts) {
      for (String piece : ColumnLists.split(part)) {
        names.add(Names.unquote(piece));
      }
    }
    if (names.isEmpty()) {
      throw new IllegalArgumentException("it names no column");
    }
    ColumnLists.requireDistinct(names);
    return Collections.unmodifiableList(names);
  }
}
