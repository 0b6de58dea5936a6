package dev.sluice.conf;

import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one section's settings came to, and where each was written. Only the loader changes it. */
final class Values implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String title;
  private final Place place;
  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, Place> given = new HashMap<>();
  private final Set<String> nulls = new HashSet<>();
  private final Set<String> faulty = new HashSet<>();

  Values(String title, Place place) {
    this.title = title;
    this.place = place;
  }

  static Values unreadable(Place place) {
    Values values = new Values("", place);
    values.faulty.add("type");
    return values;
  }

  boolean isUnreadable() {
    return title.isEmpty();
  }

  boolean isA(Section section) {
    return title.equals(section.title);
  }

  @SuppressWarnings("unchecked") // put() admits only the setting's own type.
  <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable((T) values.get(setting.key));
  }

  /** The value of a setting that is required or has a default. */
  <T> T get(Setting<T> setting) {
    return find(setting).orElseThrow(() -> new IllegalStateException("No " + setting.key));
  }

  /** The objects of a list; none if it is left out. */
  List<Values> items(Setting<List<Values>> list) {
    return find(list).orElse(Collections.emptyList());
  }

  /** Whether the user wrote a value, be it faulty. */
  boolean has(Setting<?> setting) {
    return given.containsKey(setting.key);
  }

  boolean isNull(Setting<?> setting) {
    return nulls.contains(setting.key);
  }

  boolean isFaulty(Setting<?> setting) {
    return faulty.contains(setting.key);
  }

  boolean isSound() {
    return faulty.isEmpty();
  }

  Place place() {
    return place;
  }

  Place place(String key) {
    return given.getOrDefault(key, place);
  }

  <T> void put(Setting<T> setting, T value) {
    values.put(setting.key, value);
  }

  void markGiven(Setting<?> setting, Place where) {
    given.put(setting.key, where);
  }

  void markNull(Setting<?> setting) {
    nulls.add(setting.key);
  }

  void markFaulty(Setting<?> setting) {
    faulty.add(setting.key);
  }
}
