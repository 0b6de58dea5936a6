package dev.sluice.conf;

/** Checks between the settings of one section. */
final class Checks {
  final Values values;
  private final Reading reading;

  Checks(Values values, Reading reading) {
    this.values = values;
    this.reading = reading;
  }

  /** Reports a mistake on the setting's line, unless the setting has one already. */
  void reject(Setting<?> setting, String message) {
    if (!values.isFaulty(setting)) {
      reading.report(values.place(setting.key), message);
      values.markFaulty(setting);
    }
  }

  /** Whether the setting is known to have this value. */
  <T> boolean is(Setting<T> setting, T value) {
    return !values.isFaulty(setting) && values.find(setting).filter(value::equals).isPresent();
  }

  /** Whether the setting is known to have another value, or none. */
  <T> boolean isNot(Setting<T> setting, T value) {
    return !values.isFaulty(setting) && !is(setting, value);
  }

  void require(Setting<?> setting, String why) {
    if (!values.has(setting)) {
      reject(setting, "Missing \"" + setting.key + "\": " + why + ".");
    }
  }

  /** Refuses settings that would have no effect, as {@code condition} does not hold. */
  void onlyWith(String condition, Setting<?>... settings) {
    for (Setting<?> setting : settings) {
      if (values.has(setting)) {
        reject(setting, "\"" + setting.key + "\" applies only with " + condition + ".");
      }
    }
  }

  void notBoth(Setting<?> first, Setting<?> second) {
    if (values.has(first) && values.has(second)) {
      reject(second, "Set \"" + first.key + "\" or \"" + second.key + "\", not both.");
    }
  }
}
