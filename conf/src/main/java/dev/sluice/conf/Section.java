package dev.sluice.conf;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** The declaration of one kind of object in a job: its settings, and the checks between them. */
final class Section {
  private static final String TYPE = "type";

  final String title;
  final Map<String, Setting<?>> settings = new LinkedHashMap<>();

  /** Other spellings, and the keys that they stand for. */
  final Map<String, String> aliases = new HashMap<>();

  private Consumer<Checks> checks = unused -> {};

  Section(String title) {
    this.title = title;
  }

  /** A section that is picked from among others by its {@code type}, which is its title. */
  static Section ofType(String type) {
    return ofType(type, type);
  }

  static Section ofType(String title, String type) {
    Section section = new Section(title);
    section.add(TYPE, Types.word(Words.only(type)), "Picks this kind.").required();
    return section;
  }

  /** Makes this, the first of several kinds, the kind of an object with no {@code type}. */
  Section byDefault() {
    type().orElse(typeName()).required = false;
    return this;
  }

  private Setting<?> type() {
    return Objects.requireNonNull(settings.get(TYPE));
  }

  String typeName() {
    return type().type.words.get(0);
  }

  <T> Setting<T> add(String key, Type<T> type, String description) {
    return add(new Setting<>(key, type, description));
  }

  <T> Setting<T> add(Setting<T> setting) {
    settings.put(setting.key, setting);
    return setting;
  }

  Section alias(String spelling, String key) {
    aliases.put(spelling, key);
    return this;
  }

  Section checkedBy(Consumer<Checks> newChecks) {
    checks = newChecks;
    return this;
  }

  Values read(Node node, Reading reading) {
    Types.requireObject(node);
    Values values = new SectionReader(this, node, reading).read();
    checks.accept(new Checks(values, reading));
    return values;
  }

  /** As {@link #read}, for a value that is of no use unless all of it is sound. */
  Values readSound(Node node, Reading reading) {
    Values values = read(node, reading);
    if (!values.isSound()) {
      throw new AlreadyReported();
    }
    return values;
  }

  static Words<Section> byType(List<Section> kinds) {
    Words<Section> types = new Words<>();
    kinds.forEach(kind -> types.and(kind.typeName(), kind));
    return types;
  }

  /** Reads an item of a list. A faulty item is reported, and does not spoil the others. */
  static Values readOneOf(List<Section> kinds, Node node, Reading reading) {
    if (node.kind != Node.Kind.OBJECT) {
      reading.report(node.place, "Expected an object in { }.");
      return Values.unreadable(node.place);
    }
    if (kinds.size() == 1) {
      return kinds.get(0).read(node, reading);
    }
    Words<Section> types = byType(kinds);
    Optional<Node.Member> type =
        node.members.stream().filter(member -> member.key.equalsIgnoreCase(TYPE)).findFirst();
    if (!kinds.get(0).type().required
        && !type.filter(member -> member.value.kind != Node.Kind.NULL).isPresent()) {
      return kinds.get(0).read(node, reading);
    }
    if (!type.isPresent()) {
      reading.report(
          node.place, "Missing \"type\": one of " + String.join(", ", types.all()) + ".");
      return Values.unreadable(node.place);
    }
    try {
      return types.parse(Types.TEXT.read(type.get().value, reading)).read(node, reading);
    } catch (IllegalArgumentException e) {
      reading.report(type.get().place, Messages.invalid(TYPE, e));
      return Values.unreadable(node.place);
    }
  }
}
