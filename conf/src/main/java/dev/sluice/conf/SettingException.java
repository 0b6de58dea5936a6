package dev.sluice.conf;

/** A mistake in the job that shows only once schemas are known. The planner adds its line. */
public final class SettingException extends SluiceException {
  private static final long serialVersionUID = 1L;

  private final String key;

  /** Blames {@code key} of the source, table, pipeline or sink that is being planned. */
  public SettingException(String key, String message) {
    super(message);
    this.key = key;
  }

  public String key() {
    return key;
  }
}
