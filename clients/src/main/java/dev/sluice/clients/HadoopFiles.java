package dev.sluice.clients;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Hadoop's file systems, for offsets, dead letters and job files. */
public final class HadoopFiles {
  private static final String SPARK_PREFIX = "spark.hadoop.";

  private HadoopFiles() {}

  /** For the driver, which spark-submit hands its settings as system properties. */
  public static FileSystem of(Path path) throws IOException {
    Configuration hadoop = new Configuration();
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith(SPARK_PREFIX)) {
        hadoop.set(key.substring(SPARK_PREFIX.length()), System.getProperty(key));
      }
    }
    return of(path, hadoop);
  }

  /**
   * Local files have no checksum files, which would ignore a sync and not appear with their data.
   */
  public static FileSystem of(Path path, Configuration hadoop) throws IOException {
    FileSystem files = path.getFileSystem(hadoop);
    return files instanceof LocalFileSystem ? ((LocalFileSystem) files).getRaw() : files;
  }
}
