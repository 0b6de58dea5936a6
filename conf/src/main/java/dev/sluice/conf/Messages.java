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

  static String unsupported(String what) {
    return what + " is not supported by this version";
  }

  static String sentence(String text) {
    return text.endsWith("?") || text.endsWith(".") ? text : text + ".";
  }
}
