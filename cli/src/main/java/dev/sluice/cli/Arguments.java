package dev.sluice.cli;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Secrets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.ParameterException;

/**
 * Keeps the values of {@code --set} out of what repeats the command line. The job has not yet told
 * which are secret, so it hides that of every {@code NAME=value}, also where a slip has left one
 * without its {@code --set}.
 */
final class Arguments {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)((?:--set=)?[^=\\s]+=).+");
  private static final String COMMAND_LINE = "sun.java.command";

  private final List<String> assignments;

  Arguments(String... args) {
    // The longest first, as one may hold another.
    this.assignments =
        Arrays.stream(args)
            .filter(arg -> ASSIGNMENT.matcher(arg).matches())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .collect(toList());
  }

  /** A mistake that needs no hiding keeps its type, by which picocli suggests the nearest word. */
  ParameterException hideIn(ParameterException mistake) {
    String said = String.valueOf(mistake.getMessage());
    String hidden = hideIn(said);
    return hidden.equals(said) ? mistake : new ParameterException(mistake.getCommandLine(), hidden);
  }

  private String hideIn(String text) {
    String hidden = text;
    for (String assignment : assignments) {
      hidden = hidden.replace(assignment, ASSIGNMENT.matcher(assignment).replaceFirst("$1****"));
    }
    return Secrets.hideUserInfo(hidden);
  }

  /** Spark copies this property to its UI and its event log when it starts. */
  void hideFromSpark() {
    System.setProperty(COMMAND_LINE, hideIn(System.getProperty(COMMAND_LINE, "")));
  }
}
