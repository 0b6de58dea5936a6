package dev.sluice.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens the job file and the files that it names. */
public interface Resources {
  /** The size of the largest file that a job may name. */
  int MAX_BYTES = 8 << 20;

  byte[] read(String location) throws IOException;

  /** Reads paths and {@code file:} URIs. */
  static Resources local() {
    return location -> {
      Path path = Locations.localPath(location);
      Locations.checkSize(Files.size(path));
      return Files.readAllBytes(path);
    };
  }
}
