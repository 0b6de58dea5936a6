package dev.sluice.conf;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The job has mistakes. The message gives one a line, in the file's order. */
public final class InvalidJobException extends SluiceException {
  private static final long serialVersionUID = 1L;

  private final List<Problem> problems;

  public InvalidJobException(List<Problem> problems) {
    super(
        Problem.sorted(problems).stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = Collections.unmodifiableList(Problem.sorted(problems));
  }

  public List<Problem> problems() {
    return problems;
  }
}
