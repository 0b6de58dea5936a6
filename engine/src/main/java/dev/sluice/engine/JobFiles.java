package dev.sluice.engine;

import dev.sluice.clients.HadoopFiles;
import dev.sluice.clients.ShippedFiles;
import dev.sluice.conf.Locations;
import dev.sluice.conf.Resources;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Opens local paths, and any URI that Hadoop can. */
public final class JobFiles implements Resources {
  /** Whether this driver runs in a container, where {@code --files} puts its files side by side. */
  public static boolean inClusterMode() {
    return "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  @Override
  public byte[] read(String location) throws IOException {
    try {
      return readExactly(location);
    } catch (FileNotFoundException | NoSuchFileException e) {
      if (!inClusterMode()) {
        throw e;
      }
      File shipped = ShippedFiles.named(new Path(location).getName()).orElseThrow(() -> e);
      return Resources.local().read(shipped.getPath());
    }
  }

  private static byte[] readExactly(String location) throws IOException {
    if (!Locations.isRemote(location)) {
      return Resources.local().read(location);
    }
    Path path = new Path(location);
    FileSystem files = HadoopFiles.of(path);
    long size = files.getFileStatus(path).getLen();
    Locations.checkSize(size);
    try (FSDataInputStream in = files.open(path)) {
      byte[] bytes = new byte[(int) size];
      in.readFully(bytes);
      return bytes;
    }
  }
}
