package dev.sluice.cli;

import static java.util.stream.Collectors.joining;

import dev.sluice.conf.Job;
import dev.sluice.engine.plan.Outline;
import dev.sluice.engine.plan.Outline.Part;
import dev.sluice.engine.plan.Outline.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A job's outline and rights as lines to print. Secrets are masked before anything is escaped. */
final class Explanation {
  private static final String RIGHTS = "Rights needed";

  private final Job job;
  private final Outline outline;
  private final List<String> rights;
  private final Map<Step, Integer> numbers = new HashMap<>();

  Explanation(Job job, Outline outline, List<String> rights) {
    this.job = job;
    this.outline = outline;
    this.rights = rights;
    outline.parts.forEach(
        part -> part.steps.forEach(step -> numbers.put(step, numbers.size() + 1)));
  }

  List<String> text() {
    List<String> lines = new ArrayList<>();
    lines.add("Job " + plain(job.name()));
    for (Part part : outline.parts) {
      lines.add("");
      lines.add(plain(part.title));
      for (Step step : part.steps) {
        String from =
            step.inputs.stream().map(input -> "[" + numbers.get(input) + "]").collect(joining(" "));
        lines.add(
            "  ["
                + numbers.get(step)
                + "] "
                + plain(step.title)
                + (from.isEmpty() ? "" : "  <- " + from));
        step.details.forEach(detail -> lines.add("      " + plain(detail)));
      }
    }
    lines.add("");
    lines.add(RIGHTS);
    rights.forEach(right -> lines.add("  " + plain(right)));
    return lines;
  }

  List<String> mermaid() {
    List<String> lines = new ArrayList<>();
    List<String> edges = new ArrayList<>();
    lines.add("flowchart TD");
    for (Part part : outline.parts) {
      lines.add(
          "  subgraph p" + outline.parts.indexOf(part) + " [\"" + escaped(part.title) + "\"]");
      for (Step step : part.steps) {
        lines.add(
            "    s"
                + numbers.get(step)
                + String.format(shape(step.kind), label(step.title, step.details)));
        step.inputs.forEach(
            input -> edges.add("  s" + numbers.get(input) + " --> s" + numbers.get(step)));
      }
      lines.add("  end");
    }
    lines.addAll(edges);
    lines.add("  rights[" + label(RIGHTS, rights) + "]");
    return lines;
  }

  private static String shape(Outline.Kind kind) {
    switch (kind) {
      case SOURCE:
      case SINK:
        return "([%s])";
      case SHUFFLE:
        return "{{%s}}";
      case RESULT:
        return "[%s]";
      default:
        return "[(%s)]";
    }
  }

  private String label(String title, List<String> details) {
    return Stream.concat(Stream.of(title), details.stream())
        .map(this::escaped)
        .collect(joining("<br/>", "\"", "\""));
  }

  /** All that Mermaid, Markdown or HTML could take for markup becomes a character code. */
  private String escaped(String text) {
    StringBuilder escaped = new StringBuilder();
    plain(text)
        .codePoints()
        .forEach(c -> {
          if (Character.isLetterOrDigit(c) || " ,.-'()".indexOf(c) >= 0) {
            escaped.appendCodePoint(c);
          } else {
            escaped.append('#').append(c).append(';');
          }
        });
    return escaped.toString();
  }

  /** A name cannot start a line of its own, or steer the terminal. */
  private String plain(String text) {
    return job.redact(text).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }
}
