package dev.sluice.conf;

import dev.sluice.conf.Type.Shape;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;

/** How a pipeline's rows reach the tasks of its sinks. */
public final class GroupingConf implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The choices. */
  public enum Kind {
    NONE,
    SHUFFLE,
    GLOBAL,
    FIELDS
  }

  private static final Section SECTION = new Section("Grouping");
  private static final Setting<List<String>> FIELDS =
      SECTION
          .add(
              "fields",
              Types.COLUMN_NAMES,
              "Rows that agree in these output columns go to one task, in the order of their timestamps.")
          .required();
  private static final Type<Kind> WORD =
      Types.word(
          new Words<Kind>()
              .and("none", Kind.NONE)
              .and("shuffle", Kind.SHUFFLE)
              .and("global", Kind.GLOBAL));

  static final Type<GroupingConf> TYPE =
      Type.of(WORD.label + ", or an object", GroupingConf::read, Shape.TEXT, Shape.SECTION)
          .withWords(WORD.words)
          .withSections(SECTION);

  private final Kind kind;
  private final List<String> fields;

  private GroupingConf(Kind kind, List<String> fields) {
    this.kind = kind;
    this.fields = fields;
  }

  private static GroupingConf read(Node node, Reading reading) {
    if (node.kind == Node.Kind.OBJECT) {
      return new GroupingConf(Kind.FIELDS, SECTION.readSound(node, reading).get(FIELDS));
    }
    Kind kind = WORD.readOr(node, reading, "To group by columns, write {\"fields\": [\"k\"]}");
    return new GroupingConf(kind, Collections.emptyList());
  }

  public Kind kind() {
    return kind;
  }

  /** Empty for the other kinds. */
  public List<String> fields() {
    return fields;
  }
}
