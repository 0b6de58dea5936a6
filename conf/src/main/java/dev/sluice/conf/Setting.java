package dev.sluice.conf;

import org.jspecify.annotations.Nullable;

/** The one declaration of a key. The loader, the reference and the JSON Schema all follow it. */
final class Setting<T> {
  final String key;
  final Type<T> type;
  final String description;
  boolean required;

  /** The default, as a user would write it. */
  @Nullable String fallback;

  /** For the reference: a default that depends on other settings. */
  String derivedDefault = "";

  Setting(String key, Type<T> type, String description) {
    this.key = key;
    this.type = type;
    this.description = description;
  }

  Setting<T> required() {
    required = true;
    return this;
  }

  Setting<T> orElse(String value) {
    fallback = value;
    return this;
  }

  Setting<T> derived(String explanation) {
    derivedDefault = explanation;
    return this;
  }
}
