package dev.sluice.conf;

import java.util.Optional;

/** A user's function, and the name by which SQL calls it. */
public final class FunctionConf extends SectionConf {
  private static final long serialVersionUID = 1L;

  static final Section SECTION = new Section("Function");
  static final Setting<String> NAME =
      SECTION
          .add("name", Types.TEXT.map("text", FunctionConf::sqlName), "The function's name in SQL.")
          .required();
  private static final Setting<String> CLASS =
      SECTION
          .add(
              "class",
              Types.TEXT,
              "The full name of a Spark or Hive UDF or UDAF class, or of the class that has `method`.")
          .required();
  private static final Setting<String> METHOD =
      SECTION.add("method", Types.TEXT, "A public static method of that class.");

  FunctionConf(Values values) {
    super(values);
  }

  private static String sqlName(String name) {
    if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name a function. Use letters, digits and '_'");
    }
    return name;
  }

  public String name() {
    return values.get(NAME);
  }

  public String className() {
    return values.get(CLASS);
  }

  public Optional<String> method() {
    return values.find(METHOD);
  }
}
