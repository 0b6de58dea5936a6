package dev.sluice.conf;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the reference page from the declarations. */
final class JobReference {
  private static final String INTRODUCTION =
      """
      <!-- Generated from the declarations in conf/ by ReferenceTest. Do not edit. -->
      # Job reference

      Every key of a job file. [The job file](job-file.md) explains the syntax and the kinds of value.
      """;

  private JobReference() {}

  /** Each section once, the job first. */
  static Set<Section> sections() {
    Set<Section> sections = new LinkedHashSet<>();
    collect(Job.SECTION, sections);
    return sections;
  }

  static String text() {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Section section : sections()) {
      page.append("\n## ").append(section.title).append("\n\n");
      page.append("| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
      for (Setting<?> setting : section.settings.values()) {
        page.append(
            "| `%s` | %s | %s | %s |\n"
                .formatted(
                    setting.key, value(setting.type), fallback(setting), setting.description));
      }
    }
    return page.toString();
  }

  private static void collect(Section section, Set<Section> sections) {
    if (sections.add(section)) {
      section
          .settings
          .values()
          .forEach(setting -> setting.type.sections.forEach(nested -> collect(nested, sections)));
    }
  }

  private static String value(Type<?> type) {
    if (type.sections.isEmpty()) {
      return type.label;
    }
    return type.sections.stream()
        .map(section ->
            "[%s](#%s)"
                .formatted(section.title, section.title.toLowerCase(Locale.ROOT).replace(' ', '-')))
        .collect(Collectors.joining(", ", type.label + ": ", ""));
  }

  private static String fallback(Setting<?> setting) {
    if (setting.fallback != null) {
      return setting.fallback.isEmpty() ? "empty" : "`" + setting.fallback + "`";
    }
    return setting.required ? "required" : setting.derivedDefault;
  }
}
