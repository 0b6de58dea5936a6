package dev.sluice.state.store;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.SluiceException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.jspecify.annotations.Nullable;

/**
 * One directory of state, on any Hadoop file system. Sent to executors. Names are unique, and a
 * file counts only once a commit leads to it, so nothing is renamed or overwritten.
 */
public final class StateFiles implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String directory;

  public StateFiles(String directory) {
    this.directory = directory;
  }

  public StateFiles child(String name) {
    return new StateFiles(path(name).toString());
  }

  /** A name that starts with the batch, and that no other attempt or instance can come up with. */
  public static String newName(long batch) {
    return batch + "-" + Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits(), 36);
  }

  /** The batch that wrote a file. A file that is not ours counts as newer than any. */
  public static long batchOf(String name) {
    return name.matches("\\d{1,18}-[0-9a-z.]+")
        ? Long.parseLong(name.substring(0, name.indexOf('-')))
        : Long.MAX_VALUE;
  }

  /**
   * For the driver alone, so that an executor finds out if its local files are not the driver's.
   */
  public void makeDirectory() throws IOException {
    if (!files().mkdirs(new Path(directory))) {
      throw new IOException("Cannot make the directory");
    }
  }

  /** The file is durable once the stream is closed. */
  public OutputStream create(String name) throws IOException {
    FileSystem files = files();
    if (!(files instanceof RawLocalFileSystem)) {
      return files.create(path(name), false);
    }
    // Without its native library, Hadoop would start a chmod process for each local file.
    File file = ((RawLocalFileSystem) files).pathToFile(path(name));
    if (!file.getParentFile().isDirectory()) {
      throw new SluiceException(
          "The state's directory "
              + directory
              + ", which the driver has made, is not there on this host. Give \"state.path\" one that the driver and all executors share, such as hdfs:///path.");
    }
    return new FileOutputStream(file) {
      @Override
      public void close() throws IOException {
        try {
          if (getFD().valid()) {
            getFD().sync();
          }
        } finally {
          super.close();
        }
      }
    };
  }

  public InputStream open(String name) throws IOException {
    try {
      return files().open(path(name));
    } catch (FileNotFoundException e) {
      throw damaged(name, "it is missing", e);
    }
  }

  public boolean exists(String name) throws IOException {
    return files().exists(path(name));
  }

  public List<String> list() throws IOException {
    try {
      return Arrays.stream(files().listStatus(new Path(directory)))
          .map(status -> status.getPath().getName())
          .collect(toList());
    } catch (FileNotFoundException notCreatedYet) {
      return Collections.emptyList();
    }
  }

  public void delete(String name) throws IOException {
    files().delete(path(name), false);
  }

  public void deleteAll() throws IOException {
    files().delete(new Path(directory), true);
  }

  public SluiceException damaged(String name, String problem, @Nullable Throwable cause) {
    return new SluiceException(
        String.format(
            "Cannot read the state file %s: %s. If \"state.path\" has changed, move the files there. Otherwise go back to an earlier batch with 'offsets reset', or start again with 'offsets reset JOB --to earliest --discard-state --execute'.",
            path(name), problem),
        cause);
  }

  public SluiceException tooNew(String name, int format) {
    return new SluiceException(
        String.format(
            "Cannot read the state file %s: it has format version %s. Use the newer Sluice that wrote it.",
            path(name), format));
  }

  public UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException("Cannot use the state in " + directory, cause);
  }

  private Path path(String name) {
    return new Path(directory, name);
  }

  private FileSystem files() throws IOException {
    FileSystem files = new Path(directory).getFileSystem(Hadoop.SETTINGS);
    return files instanceof LocalFileSystem ? ((LocalFileSystem) files).getRaw() : files;
  }

  @Override
  public String toString() {
    return directory;
  }

  /** Read once, since that parses XML. */
  private static final class Hadoop {
    static final Configuration SETTINGS =
        SparkHadoopUtil.get()
            .newConfiguration(SparkEnv.get() == null ? new SparkConf() : SparkEnv.get().conf());
  }
}
