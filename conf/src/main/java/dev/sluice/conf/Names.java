package dev.sluice.conf;

import java.util.Locale;

/** How names are spelled in a job and in its SQL. */
public final class Names {
  private Names() {}

  /** A constant as a job's word: {@code EXACTLY_ONCE} is {@code exactly-once}. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** In backticks, so that SQL takes it for one name whatever it holds. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** Undoes {@link #quote}, and leaves any other name as it is. */
  static String unquote(String name) {
    return name.length() > 2 && name.startsWith("`") && name.endsWith("`")
        ? name.substring(1, name.length() - 1).replace("``", "`")
        : name;
  }
}
