package dev.sluice.offsets;

import static java.util.stream.Collectors.toList;

import dev.sluice.clients.HadoopFiles;
import dev.sluice.conf.Secrets;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** A directory on a Hadoop file system whose files appear whole, and are never overwritten. */
final class Directory {
  private static final String DRAFT = ".draft-";

  private final FileSystem files;
  private final Path path;

  Directory(Path path) throws IOException {
    this.files = HadoopFiles.of(path);
    this.path = files.makeQualified(path);
  }

  /** The names that match a pattern, sorted. */
  List<String> list(String pattern) throws IOException {
    return statuses().stream()
        .map(status -> status.getPath().getName())
        .filter(name -> name.matches(pattern))
        .sorted()
        .collect(toList());
  }

  byte[] read(String name) throws IOException {
    Path file = new Path(path, name);
    byte[] content = new byte[Math.toIntExact(files.getFileStatus(file).getLen())];
    try (InputStream in = files.open(file)) {
      IOUtils.readFully(in, content, 0, content.length);
    }
    return content;
  }

  /** Returns false, and changes nothing, if the name is taken. */
  boolean create(String name, byte[] content) throws IOException {
    Path draft = new Path(path, DRAFT + UUID.randomUUID());
    Path target = new Path(path, name);
    return "file".equals(path.toUri().getScheme())
        ? link(draft, target, content)
        : rename(draft, target, content);
  }

  private boolean rename(Path draft, Path target, byte[] content) throws IOException {
    try (FSDataOutputStream out = files.create(draft, false)) {
      out.write(content);
    }
    boolean renamed = !files.exists(target) && files.rename(draft, target);
    if (!renamed) {
      files.delete(draft, false);
    }
    return renamed;
  }

  /** A local rename replaces its target silently. A hard link refuses to, atomically. */
  private boolean link(Path draft, Path target, byte[] content) throws IOException {
    java.nio.file.Path written = Paths.get(draft.toUri());
    Files.createDirectories(Paths.get(path.toUri()));
    try {
      Files.write(written, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
      Files.createLink(Paths.get(target.toUri()), written);
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    } finally {
      Files.deleteIfExists(written);
    }
  }

  void delete(String name) throws IOException {
    files.delete(new Path(path, name), false);
  }

  /** Removes what writers that died left half written. */
  void deleteDraftsBefore(long epochMillis) throws IOException {
    for (FileStatus status : statuses()) {
      String name = status.getPath().getName();
      if (name.startsWith(DRAFT) && status.getModificationTime() < epochMillis) {
        delete(name);
      }
    }
  }

  private List<FileStatus> statuses() throws IOException {
    try {
      return Arrays.asList(files.listStatus(path));
    } catch (FileNotFoundException notCreatedYet) {
      return Collections.emptyList();
    }
  }

  @Override
  public String toString() {
    return Secrets.hideUserInfo(path.toString());
  }
}
