package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns SQL's flat {@code key = value} pairs into the members of a JSON object: letter case is
 * mended, dotted keys are nested, and a text that spells an object or a list becomes one.
 */
final class FlatKeys {
  private FlatKeys() {}

  /** Whether the key, or its part before a dot, is one of the section's. */
  static boolean belongs(Node.Member pair, Section section) {
    return setting(pair, section).isPresent();
  }

  static String head(Node.Member pair) {
    return pair.key.split("\\.", 2)[0];
  }

  /** Keys that the section lacks are kept, for it to refuse. */
  static List<Node.Member> nest(Section section, List<Node.Member> pairs) {
    List<Node.Member> members = new ArrayList<>();
    Map<Setting<?>, List<Node.Member>> dotted = new LinkedHashMap<>();
    for (Node.Member pair : pairs) {
      Setting<?> setting = setting(pair, section).orElse(null);
      int dot = pair.key.indexOf('.');
      if (setting != null && dot < 0) {
        members.add(new Node.Member(setting.key, pair.place, value(setting, pair.value)));
      } else if (setting != null && takes(setting, Shape.MAP, Shape.SECTION)) {
        dotted
            .computeIfAbsent(setting, unused -> new ArrayList<>())
            .add(pair.named(pair.key.substring(dot + 1)));
      } else {
        members.add(pair);
      }
    }
    dotted.forEach((setting, inner) -> {
      Place place = inner.get(0).place;
      List<Section> kinds = setting.type.sections;
      members.add(
          new Node.Member(
              setting.key,
              place,
              Node.object(place, kinds.isEmpty() ? inner : nest(kinds.get(0), inner))));
    });
    return members;
  }

  private static Optional<Setting<?>> setting(Node.Member pair, Section section) {
    String head = head(pair);
    return section.settings.values().stream()
        .filter(setting -> setting.key.equalsIgnoreCase(head))
        .findFirst();
  }

  private static Node value(Setting<?> setting, Node written) {
    String text = written.text.trim();
    // The metastore holds only texts, and this is the one key whose null has a meaning.
    if (setting.equals(HBaseSinkConf.OP_COLUMN) && text.equalsIgnoreCase("null")) {
      return Node.nothing(written.place);
    }
    boolean json =
        (text.startsWith("{") && takes(setting, Shape.MAP, Shape.SECTION, Shape.SECTION_LIST))
            || (text.startsWith("[") && takes(setting, Shape.TEXT_LIST, Shape.SECTION_LIST));
    return json ? JsonSyntax.parseValue(written.place, written.text) : written;
  }

  private static boolean takes(Setting<?> setting, Shape... shapes) {
    return !Collections.disjoint(setting.type.shapes, Arrays.asList(shapes));
  }
}
