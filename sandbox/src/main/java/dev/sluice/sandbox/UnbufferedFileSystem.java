package dev.sluice.sandbox;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * HBase's file system in the sandbox. Hadoop's usual local one holds data back until it has a whole
 * checksum chunk, so a killed server would lose the end of its write-ahead log.
 */
public final class UnbufferedFileSystem extends RawLocalFileSystem {
  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {
    // Hadoop would fork chmod for every file. The sandbox's directory is private as a whole.
  }
}
