package dev.sluice.cli;

import dev.sluice.engine.Libraries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URLConnection;
import java.util.Optional;
import java.util.jar.Attributes;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * What the bundle was built for. This class is used before it is known whether the rest can link
 * against the Spark at hand, so it asks Spark for nothing but its version.
 */
final class Build {
  private final String spark;
  private final String scala;

  Build(String spark, String scala) {
    this.spark = spark;
    this.scala = scala;
  }

  /** From the manifest. Empty for classes that are not in a bundle. */
  static Optional<Build> ofBundle() {
    try {
      URLConnection self = Build.class.getResource("Build.class").openConnection();
      if (!(self instanceof JarURLConnection)) {
        return Optional.empty();
      }
      Attributes manifest = ((JarURLConnection) self).getMainAttributes();
      return Optional.ofNullable(manifest.getValue("Spark-Version"))
          .map(spark -> new Build(spark, manifest.getValue("Scala-Version")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The program's name and version, and those that it was built for. */
  static String title() {
    return "sluice "
        + Build.class.getPackage().getImplementationVersion()
        + ofBundle().map(build -> " for " + describe(build.spark, build.scala)).orElse("");
  }

  /** Why the bundle cannot run in this JVM, if it cannot. */
  Optional<String> misfit() {
    try {
      return misfit(Libraries.sparkVersion(), Libraries.scalaVersion());
    } catch (NoClassDefFoundError noSpark) {
      return Optional.of(
          "There is no Spark on the class path. Start the bundle with spark-submit or bin/sluice.");
    }
  }

  Optional<String> misfit(String foundSpark, String foundScala) {
    if (major(foundSpark).equals(major(spark)) && minor(foundScala).equals(scala)) {
      return Optional.empty();
    }
    return Optional.of(contrast(foundSpark, foundScala) + " " + remedy(foundSpark, foundScala));
  }

  /** What may explain a missing class or method: a Spark of the right line, but another release. */
  static String hintFor(Throwable failure) {
    return ofBundle()
        .filter(build -> ExceptionUtils.indexOfType(failure, LinkageError.class) >= 0)
        // That is Java refusing Spark itself, which no other bundle mends.
        .filter(build -> ExceptionUtils.indexOfType(failure, IllegalAccessError.class) < 0)
        .flatMap(build -> build.nearMiss(Libraries.sparkVersion()))
        .orElse("");
  }

  Optional<String> nearMiss(String foundSpark) {
    return minor(foundSpark).equals(minor(spark))
        ? Optional.empty()
        : Optional.of(
            contrast(foundSpark, scala) + " Build one with -Dspark.version=" + foundSpark + ".");
  }

  private String contrast(String foundSpark, String foundScala) {
    return String.format(
        "This bundle is for %s, but it was started on %s.",
        describe(spark, scala), describe(foundSpark, foundScala));
  }

  private static String remedy(String spark, String scala) {
    switch (major(spark) + " " + minor(scala)) {
      case "2 2.11":
        return "Use sluice-spark-2.4.jar, which 'mvn -Pspark-2.4 package' builds.";
      case "3 2.12":
        return "Use sluice-spark-3.5.jar, which 'mvn package' builds.";
      case "4 2.13":
        return "Use sluice-spark-4.1.jar, which 'mvn -Pspark-4.1 package' builds.";
      default:
        return "There are bundles for Spark 2.4 with Scala 2.11, 3 with 2.12, and 4 with 2.13.";
    }
  }

  private static String describe(String spark, String scala) {
    return "Spark " + spark + " (Scala " + minor(scala) + ")";
  }

  private static String major(String version) {
    return version.replaceFirst("\\..*", "");
  }

  private static String minor(String version) {
    return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }
}
