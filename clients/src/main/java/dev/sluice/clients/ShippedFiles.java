package dev.sluice.clients;

import java.io.File;
import java.net.URI;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The files of {@code spark-submit --files}. Executors and containers have them in their working
 * directory; a driver that runs where it was submitted has the originals.
 */
public final class ShippedFiles {
  private ShippedFiles() {}

  /** The path itself if it exists here, else the shipped file of its name if there is one. */
  public static String locate(String path) {
    File file = new File(path);
    return file.exists() ? path : named(file.getName()).map(File::getPath).orElse(path);
  }

  public static Optional<File> named(String name) {
    Stream<File> originals =
        Stream.of("spark.files", "spark.yarn.dist.files")
            .flatMap(key -> Arrays.stream(System.getProperty(key, "").split(",")))
            .filter(uri -> uri.startsWith("file:"))
            .map(URI::create)
            .filter(uri -> name.equals(shippedName(uri)))
            .map(uri -> new File(uri.getPath()));
    boolean submittedHere = "client".equals(System.getProperty("spark.submit.deployMode"));
    return (submittedHere ? originals : Stream.concat(Stream.of(new File(name)), originals))
        .filter(File::isFile)
        .map(File::getAbsoluteFile)
        .findFirst();
  }

  /** YARN gives {@code a.xml#b.xml} the name after the mark. */
  private static String shippedName(URI uri) {
    return uri.getFragment() != null ? uri.getFragment() : new Path(uri).getName();
  }
}
