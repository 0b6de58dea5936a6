package dev.sluice.conf;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** One mistake in a job, and where it is. */
public final class Problem implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Place place;
  private final String message;

  private Problem(Place place, String message) {
    this.place = place;
    this.message = message;
  }

  public static Problem at(Place place, String message) {
    return new Problem(place, message);
  }

  static List<Problem> sorted(List<Problem> problems) {
    return problems.stream()
        .sorted(
            Comparator.comparing((Problem problem) -> problem.place.file())
                .thenComparingInt(problem -> problem.place.line()))
        .collect(Collectors.toList());
  }

  public Place place() {
    return place;
  }

  public String message() {
    return message;
  }

  @Override
  public String toString() {
    return place + ": " + message;
  }
}
