package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.io.Serializable;

/** What becomes of a record that cannot be decoded or written. */
public final class OnError implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The choices. */
  public enum Action {
    FAIL,
    SKIP,
    DEAD_LETTER
  }

  private static final Section SECTION = new Section("Dead letters");
  private static final Setting<String> DEAD_LETTER =
      SECTION
          .add(
              "deadLetter",
              Types.TEXT.then("topic or directory", OnError::destination),
              "Where bad records go: a directory if it has a URI scheme or a slash, else a topic.")
          .required();
  private static final Type<Action> WORD =
      Types.word(new Words<Action>().and("fail", Action.FAIL).and("skip", Action.SKIP));

  static final Type<OnError> TYPE =
      Type.of(WORD.label + ", or an object", OnError::read, Shape.TEXT, Shape.SECTION)
          .withWords(WORD.words)
          .withSections(SECTION);

  /** The setting of a source or a sink. */
  static final Setting<OnError> OVERRIDE =
      new Setting<>("onError", TYPE, "What becomes of a bad record here.").derived("the job's");

  private final Action action;
  private final String deadLetter;

  private OnError(Action action, String deadLetter) {
    this.action = action;
    this.deadLetter = deadLetter;
  }

  private static OnError read(Node node, Reading reading) {
    if (node.kind == Node.Kind.OBJECT) {
      return keepingIn(SECTION.readSound(node, reading).get(DEAD_LETTER));
    }
    String otherWay = "To keep bad records, write {\"deadLetter\": \"topic or directory\"}";
    return new OnError(WORD.readOr(node, reading, otherWay), "");
  }

  static OnError keepingIn(String place) {
    return new OnError(Action.DEAD_LETTER, place);
  }

  static String destination(String text, Reading reading) {
    return text.contains("/") ? reading.directory(text) : Types.topic(text);
  }

  public Action action() {
    return action;
  }

  /** The topic or directory; empty for the other actions. */
  public String deadLetter() {
    return deadLetter;
  }

  public boolean toDirectory() {
    return deadLetter.contains("/");
  }
}
