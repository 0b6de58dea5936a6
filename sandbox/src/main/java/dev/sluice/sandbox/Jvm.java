package dev.sluice.sandbox;

import java.nio.file.Path;

/** The JVM that this one runs on. */
public final class Jvm {
  private Jvm() {}

  public static String executable() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  public static String classPath() {
    return System.getProperty("java.class.path");
  }
}
