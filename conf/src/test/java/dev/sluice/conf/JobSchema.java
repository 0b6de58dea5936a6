package dev.sluice.conf;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the JSON Schema of a job file from the declarations. */
final class JobSchema {
  private static final ObjectMapper JSON = new ObjectMapper();

  private JobSchema() {}

  static String text() throws JsonProcessingException {
    ObjectNode root = JSON.createObjectNode();
    root.put("$schema", "http://json-schema.org/draft-07/schema#");
    root.setAll(section(Job.SECTION));
    ObjectNode definitions = root.putObject("definitions");
    JobReference.sections().stream()
        .skip(1)
        .forEach(section -> definitions.set(id(section), section(section)));
    return JSON.writer(
                new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
            .writeValueAsString(root)
        + "\n";
  }

  private static String id(Section section) {
    return section.title.replace(' ', '-');
  }

  private static ObjectNode section(Section section) {
    ObjectNode schema = JSON.createObjectNode().put("title", section.title).put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    for (Setting<?> setting : section.settings.values()) {
      properties.set(setting.key, setting(setting));
      if (setting.required && !section.aliases.containsValue(setting.key)) {
        schema.withArrayProperty("required").add(setting.key);
      }
      if (setting.type.isSection()) {
        Section nested = setting.type.sections.get(0);
        for (String key : nested.settings.keySet()) {
          properties.set(setting.key + "." + key, reference(id(nested) + "/properties/" + key));
        }
      }
    }
    new TreeMap<>(section.aliases)
        .forEach((alias, key) -> properties.set(alias, properties.get(key)));
    return schema.put("additionalProperties", false);
  }

  private static ObjectNode setting(Setting<?> setting) {
    ObjectNode schema = JSON.createObjectNode().put("description", setting.description);
    if (setting.fallback != null) {
      schema.put("default", setting.fallback);
    }
    ArrayNode choices = schema.putArray("anyOf");
    setting.type.shapes.forEach(shape -> choices.add(shape(setting.type, shape)));
    if (!setting.required) {
      choices.add(type("null"));
    }
    return schema;
  }

  private static ObjectNode shape(Type<?> type, Type.Shape shape) {
    return switch (shape) {
      case TEXT -> text(type);
      case NUMBER -> type("number");
      case TEXT_LIST -> type("array").set("items", text(type));
      case MAP ->
          type.words.isEmpty()
              ? type("object")
              : type("object").set("additionalProperties", text(type));
      case SECTION -> reference(id(type.sections.get(0)));
      case SECTION_LIST -> {
        ObjectNode list = type("array");
        ArrayNode kinds = list.putObject("items").putArray("anyOf");
        type.sections.forEach(section -> kinds.add(reference(id(section))));
        yield list;
      }
    };
  }

  /** Editors offer the examples; the pattern also admits any letter case, and variables. */
  private static ObjectNode text(Type<?> type) {
    ObjectNode text = type("string");
    if (!type.words.isEmpty()) {
      text.set("examples", JSON.valueToTree(type.words));
      text.put(
          "pattern",
          type.words.stream()
              .map(JobSchema::anyCase)
              .collect(Collectors.joining("|", "^(", ")$|\\$\\{")));
    }
    return text;
  }

  private static String anyCase(String word) {
    return word.chars()
        .mapToObj(Character::toString)
        .map(c ->
            c.equals("-")
                ? "[-_]?"
                : "[" + c.toUpperCase(Locale.ROOT) + c.toLowerCase(Locale.ROOT) + "]")
        .collect(Collectors.joining());
  }

  private static ObjectNode type(String name) {
    return JSON.createObjectNode().put("type", name);
  }

  private static ObjectNode reference(String path) {
    return JSON.createObjectNode().put("$ref", "#/definitions/" + path);
  }
}
