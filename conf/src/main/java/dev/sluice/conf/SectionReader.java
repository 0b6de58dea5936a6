package dev.sluice.conf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Matches one object's keys to a section's settings, and reads their values. */
final class SectionReader {
  private final Section section;
  private final Node node;
  private final Reading reading;
  private final Values values;
  private final Map<String, Node.Member> given = new LinkedHashMap<>();

  /** Keys such as {@code batch.interval}, by the nested section that they belong in. */
  private final Map<String, List<Node.Member>> dotted = new LinkedHashMap<>();

  SectionReader(Section section, Node node, Reading reading) {
    this.section = section;
    this.node = node;
    this.reading = reading;
    this.values = new Values(section.title, node.place);
  }

  Values read() {
    List<Node.Member> unknown = new ArrayList<>();
    for (Node.Member member : node.members) {
      String key = section.aliases.getOrDefault(member.key, member.key);
      if (section.settings.containsKey(key)) {
        Node.Member first = given.putIfAbsent(key, member);
        if (first != null) {
          reading.report(member.place, Messages.repeated(key, first.place));
        }
      } else if (!nest(member)) {
        unknown.add(member);
      }
    }
    dotted.forEach(this::merge);
    unknown.forEach(this::refuse);
    section.settings.values().forEach(this::read);
    return values;
  }

  private boolean nest(Node.Member member) {
    String[] parts = member.key.split("\\.", 2);
    Setting<?> parent = section.settings.get(parts[0]);
    if (parent == null || !parent.type.isSection()) {
      return false;
    }
    dotted
        .computeIfAbsent(parent.key, unused -> new ArrayList<>())
        .add(new Node.Member(parts[1], member.place, member.value));
    return true;
  }

  private void merge(String key, List<Node.Member> members) {
    Node.Member whole = given.get(key);
    if (whole == null
        || whole.value.kind == Node.Kind.OBJECT
        || whole.value.kind == Node.Kind.NULL) {
      Place place = whole == null ? members.get(0).place : whole.place;
      if (whole != null) {
        members.addAll(0, whole.value.members);
      }
      given.put(key, new Node.Member(key, place, Node.object(place, members)));
    }
  }

  /** A misspelt key is then read as the right one, so that its absence causes no more errors. */
  private void refuse(Node.Member member) {
    List<String> keys = new ArrayList<>(section.settings.keySet());
    for (Setting<?> setting : section.settings.values()) {
      if (setting.type.isSection()) {
        setting
            .type
            .sections
            .get(0)
            .settings
            .keySet()
            .forEach(k -> keys.add(setting.key + "." + k));
      }
    }
    Optional<String> nearest = Words.nearest(member.key, keys);
    nearest.ifPresent(key -> given.putIfAbsent(key, member));
    String hint =
        nearest
            .map(Messages::didYouMean)
            .orElse("The keys here are " + String.join(", ", section.settings.keySet()) + ".");
    reading.report(member.place, Messages.unknown(member.key, hint));
  }

  private <T> void read(Setting<T> setting) {
    Node.Member member = given.get(setting.key);
    if (setting.fallback != null) {
      values.put(setting, setting.type.read(Node.scalar(node.place, 0, setting.fallback), reading));
    }
    if (member != null && member.value.kind != Node.Kind.NULL) {
      values.markGiven(setting, member.place);
      readGiven(setting, member);
    } else if (setting.required) {
      new Checks(values, reading)
          .reject(setting, "Missing \"" + setting.key + "\". " + setting.description);
    } else if (member != null) {
      values.markNull(setting);
    }
  }

  private <T> void readGiven(Setting<T> setting, Node.Member member) {
    try {
      T value = setting.type.read(member.value, reading);
      values.put(setting, value);
      if (value instanceof Values && !((Values) value).isSound()) {
        values.markFaulty(setting);
      }
    } catch (AlreadyReported e) {
      values.markFaulty(setting);
    } catch (IllegalArgumentException e) {
      values.markFaulty(setting);
      if (member.key.equals(setting.key) || section.aliases.containsKey(member.key)) {
        reading.report(member.place, Messages.invalid(setting.key, e));
      }
    }
  }

  /** The defaults of a section that the job leaves out. */
  static Values defaults(Section section, Place place, Reading reading) {
    return new SectionReader(section, Node.object(place, Collections.emptyList()), reading).read();
  }
}
