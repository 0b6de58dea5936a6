package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sluice's multiple of each peer's rate as a bar, with a mark at its target. */
@SuppressWarnings("InlineFormatString") // The templates would bury the arithmetic.
final class Chart {
  private static final int LEFT = 170;
  private static final int BARS = 480;
  private static final int ROW = 24;
  private static final String BAR =
      """
      <g transform="translate(%d,%d)">
        <text x="-8" y="14" text-anchor="end">%s / %s</text>
        <rect width="%d" height="18" fill="%s"/>
        <rect x="%d" y="-2" width="2" height="22"/>
        <text x="%d" y="14">%.2f</text>
      </g>
      """;
  private static final String FRAME =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="700" height="%d" font-family="sans-serif" font-size="13">
      <rect width="100%%" height="100%%" fill="white"/>
      <text x="12" y="20">Sluice's rate as a multiple of each peer's. A mark is the target; orange bars miss it.</text>
      %s</svg>
      """;

  private record Bar(Goal goal, Goal.Aim aim, double multiple) {
    double reach() {
      return Math.max(multiple, aim.multiple());
    }
  }

  private Chart() {}

  static String svg(List<Comparison> comparisons) {
    List<Bar> bars = new ArrayList<>();
    for (Comparison each : comparisons) {
      for (Goal.Aim aim : each.goal().aims) {
        each.multiple(aim.peer())
            .ifPresent(multiple -> bars.add(new Bar(each.goal(), aim, multiple)));
      }
    }
    double scale = BARS / bars.stream().mapToDouble(Bar::reach).max().orElse(1);
    StringBuilder drawn = new StringBuilder();
    int top = 36;
    for (Bar bar : bars) {
      drawn.append(
          String.format(
              Locale.ROOT,
              BAR,
              LEFT,
              top,
              bar.goal.label(),
              bar.aim.peer().label(),
              Math.round(bar.multiple * scale),
              bar.multiple >= bar.aim.multiple() ? "#4c8fc9" : "#e8a04c",
              Math.round(bar.aim.multiple() * scale),
              Math.round(bar.reach() * scale) + 8,
              bar.multiple));
      top += ROW;
    }
    return String.format(Locale.ROOT, FRAME, top + 8, drawn);
  }
}
