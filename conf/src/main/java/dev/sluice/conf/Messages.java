package dev.sluice.conf;

/** Wording that several parts of the loader share. */
final class Messages {
  private Messages() {}

  static String invalid(String key, IllegalArgumentException reason) {
    return sentence("Invalid \"" + key + "\": " + reason.getMessage());
  }

  static String repeated(String key, Place first) {
    return "Repeated key \"" + key + "\": it is already set on line " + first.line() + ".";
  }

  static String unknown(String key, String hint) {
    return "Unknown key \"" + key + "\". " + hint;
  }

  static String didYouMean(String key) {
    return "Did you mean \"" + key + "\"?";
  }

  static String nameUsed(String name, Place first) {
    return "The name '"
        + name
        + "' is already used on line "
        + first.line()
        + ". Each source, table and temp_table needs its own.";
  }

  static String sentence(String text) {
    return text.endsWith("?") || text.endsWith(".") ? text : text + ".";
  }
}
