package dev.sluice.engine.plan;

import java.util.ArrayList;
import java.util.List;

/** A planned job in words: steps that lead from sources to sinks, by pipeline. */
public final class Outline {
  /** What a step does. */
  public enum Kind {
    SOURCE,
    LOOKUP,
    HIVE,
    SHUFFLE,
    STATE,
    RESULT,
    SINK
  }

  /** One step. Its texts hold the user's names as they are, and so may hold a secret. */
  public static final class Step {
    public final Kind kind;
    public final String title;
    public final List<String> details = new ArrayList<>();
    public final List<Step> inputs = new ArrayList<>();

    Step(Kind kind, String title) {
      this.kind = kind;
      this.title = title;
    }

    Step with(String detail) {
      details.add(detail);
      return this;
    }
  }

  /** The sources, or one pipeline. A step comes after its inputs. */
  public static final class Part {
    public final String title;
    public final List<Step> steps = new ArrayList<>();

    Part(String title) {
      this.title = title;
    }
  }

  public final List<Part> parts = new ArrayList<>();

  Outline() {}
}
