package dev.sluice.conf;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.regex.Pattern;

/** Paths and URIs, kept as the unescaped text that Hadoop takes. */
public final class Locations {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");

  private Locations() {}

  static boolean hasScheme(String location) {
    return SCHEME.matcher(location).lookingAt();
  }

  /** Whether it is neither a path nor a {@code file:} URI. */
  public static boolean isRemote(String location) {
    return hasScheme(location) && !location.startsWith("file:");
  }

  /** The file that {@code location} means when {@code jobFile} names it. */
  static String file(String jobFile, String location) {
    if (isAbsolute(location)) {
      return location;
    }
    int slash = Math.max(jobFile.lastIndexOf('/'), jobFile.lastIndexOf(File.separatorChar));
    return jobFile.substring(0, slash + 1) + location.replaceFirst("^\\./", "");
  }

  /** As {@link #file}, but beside a local job file it stays local whatever Hadoop's default is. */
  static String directory(String jobFile, String location) {
    String resolved = file(jobFile, location);
    if (isAbsolute(location) || hasScheme(resolved)) {
      return resolved;
    }
    return "file:" + Paths.get(resolved).toAbsolutePath().normalize();
  }

  static Path localPath(String location) throws IOException {
    if (!hasScheme(location)) {
      return Paths.get(location);
    }
    if (isRemote(location)) {
      throw new IOException("only local files can be read here");
    }
    Path unescaped = Paths.get(location.substring("file:".length()));
    return location.contains("%") && !Files.exists(unescaped)
        ? Paths.get(URI.create(location))
        : unescaped;
  }

  /** Refuses a file that is too large for a job to name. */
  public static void checkSize(long bytes) throws IOException {
    if (bytes > Resources.MAX_BYTES) {
      throw new IOException(
          "it is larger than the limit of " + (Resources.MAX_BYTES >> 20) + " MiB");
    }
  }

  private static boolean isAbsolute(String location) {
    return hasScheme(location) || new File(location).isAbsolute();
  }
}
