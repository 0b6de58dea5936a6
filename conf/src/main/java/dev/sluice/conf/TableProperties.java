package dev.sluice.conf;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's properties under their JSON keys, whichever way they were spelled. */
final class TableProperties {
  /** Where a table's rows are. */
  enum Storage {
    KAFKA,
    HBASE,
    HIVE
  }

  private static final String DIALECT = "spark.dialect.";
  private static final String STORAGE_TYPE = DIALECT + "storage.type";
  private static final String INTERVAL = DIALECT + "kafka.window.duration";
  private static final String TYPE = "type";
  private static final List<String> PATHS = Arrays.asList("schema", "prop.path");
  private static final Map<String, String> JSON_KEYS = new LinkedHashMap<>();
  private static final List<Section> ROLES =
      Arrays.asList(
          SourceConf.SECTION, KafkaSinkConf.SECTION, TableConf.SECTION, HBaseSinkConf.SECTION);

  static {
    JSON_KEYS.put(STORAGE_TYPE, TYPE);
    JSON_KEYS.put(DIALECT + "kafka.data.format", "format");
    JSON_KEYS.put(DIALECT + "kafka.data.schema", "schema");
    JSON_KEYS.put(DIALECT + "kafka.prop.file", "prop.path");
    JSON_KEYS.put(INTERVAL, INTERVAL);
  }

  /** Without the storage type and the batch interval. */
  final List<Node.Member> pairs = new ArrayList<>();

  private final StoredTable table;
  private final Reading reading;
  private final Optional<Storage> storage;
  private final Optional<Duration> interval;

  TableProperties(StoredTable table, Reading reading) {
    this.table = table;
    this.reading = reading;
    table.properties.forEach(this::add);
    Node.Member type = remove(TYPE);
    if (type == null) {
      reading.report(
          table.name.place, "Missing \"" + STORAGE_TYPE + "\": one of kafka, hbase, hive.");
    }
    this.storage = read(type, Types.word(Storage.class));
    this.interval = read(remove(INTERVAL), Types.TEXT.map("seconds", TableProperties::seconds));
  }

  /** Whether a table of the metastore stands for a topic or an HBase table. */
  static boolean isElsewhere(StoredTable table) {
    return table.properties.stream()
        .anyMatch(pair ->
            pair.key.equalsIgnoreCase(TYPE)
                ? pair.value.text.matches("(?i)kafka|hbase")
                : pair.key.toLowerCase(Locale.ROOT).startsWith(DIALECT)
                    && !pair.value.text.equalsIgnoreCase("hive"));
  }

  /** Empty if it is missing or faulty, which has been reported. */
  Optional<Storage> storage() {
    return storage;
  }

  Optional<Duration> interval() {
    return interval;
  }

  private void add(Node.Member written) {
    String lower = written.key.toLowerCase(Locale.ROOT);
    Node.Member pair =
        written.named(
            JSON_KEYS.getOrDefault(
                lower, written.key.replaceFirst("(?i)^spark\\.dialect\\.(kafka|hbase)\\.", "")));
    if (JSON_KEYS.containsKey(lower)
        || ROLES.stream().anyMatch(role -> FlatKeys.belongs(pair, role))) {
      pairs.add(located(pair));
      return;
    }
    Optional<String> nearest = Words.nearest(written.key, JSON_KEYS.keySet());
    if (nearest.isPresent()) {
      reading.report(
          written.place, Messages.unknown(written.key, Messages.didYouMean(nearest.get())));
      add(written.named(nearest.get()));
    } else if (lower.startsWith(DIALECT)
        || !(lower.matches("comment|external") || isAnothers(pair))) {
      pairs.add(pair);
    }
  }

  /** Hive and other programs keep their own properties; only a near miss of ours is a mistake. */
  private boolean isAnothers(Node.Member pair) {
    List<String> alike =
        ROLES.stream()
            .flatMap(role -> role.settings.keySet().stream())
            .filter(key -> key.regionMatches(true, 0, pair.key, 0, 1))
            .collect(Collectors.toList());
    return table.isShared() && !Words.nearest(FlatKeys.head(pair), alike).isPresent();
  }

  /** A file in the table's own directory comes before one beside the job. */
  private Node.Member located(Node.Member pair) {
    if (table.location == null || !PATHS.contains(pair.key.toLowerCase(Locale.ROOT))) {
      return pair;
    }
    String own = Locations.file(table.location.replaceFirst("/?$", "/"), pair.value.text);
    return reading.canRead(own) ? Node.member(pair.key, pair.place, own) : pair;
  }

  private Node.@Nullable Member remove(String key) {
    List<Node.Member> found =
        pairs.stream().filter(pair -> pair.key.equalsIgnoreCase(key)).collect(Collectors.toList());
    pairs.removeAll(found);
    found.stream()
        .skip(1)
        .forEach(again -> reading.report(again.place, Messages.repeated(key, found.get(0).place)));
    return found.isEmpty() ? null : found.get(0);
  }

  private <T> Optional<T> read(Node.@Nullable Member pair, Type<T> type) {
    if (pair == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(type.read(pair.value, reading));
    } catch (IllegalArgumentException e) {
      reading.report(
          pair.place, Messages.invalid(pair.key.equals(INTERVAL) ? INTERVAL : STORAGE_TYPE, e));
      return Optional.empty();
    }
  }

  private static Duration seconds(String text) {
    return Types.positive(Durations.parse(text.matches("[0-9.]+") ? text + "s" : text));
  }
}
