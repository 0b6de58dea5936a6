package dev.sluice.bench.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** Hadoop's own small HDFS and YARN, in this JVM and on loopback. Containers are processes. */
public final class MiniHadoop implements AutoCloseable {
  private final Path directory;
  private final MiniDFSCluster hdfs;
  private final MiniYARNCluster yarn;

  /** The containers' logs stay in {@code directory}. */
  public MiniHadoop(Path directory) throws IOException {
    this.directory = directory;
    // The web servers would list all their classes.
    Logger.getLogger("").setLevel(Level.SEVERE);
    System.setProperty("test.build.data", directory.toString());
    YarnConfiguration settings = new YarnConfiguration();
    settings.set(
        YarnConfiguration.RM_SCHEDULER,
        "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler");
    settings.set(YarnConfiguration.RM_HOSTNAME, "localhost");
    settings.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 256);
    settings.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    hdfs = new MiniDFSCluster.Builder(settings, directory.resolve("hdfs").toFile()).build();
    yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();
    write("core-site.xml", "fs.defaultFS");
    write(
        "yarn-site.xml",
        YarnConfiguration.RM_ADDRESS,
        YarnConfiguration.RM_SCHEDULER_ADDRESS,
        YarnConfiguration.RM_WEBAPP_ADDRESS);
  }

  /** For {@code HADOOP_CONF_DIR}. */
  public Path clientSettings() {
    return directory.resolve("conf");
  }

  public void requireFilesIn(String path) throws IOException {
    if (!hdfs.getFileSystem().listFiles(new org.apache.hadoop.fs.Path(path), true).hasNext()) {
      throw new IllegalStateException("HDFS has no files in " + path);
    }
  }

  private void write(String file, String... keys) throws IOException {
    Sites.write(
        clientSettings().resolve(file),
        Stream.of(keys).collect(Collectors.toMap(Function.identity(), yarn.getConfig()::get)));
  }

  @Override
  public void close() {
    yarn.stop();
    hdfs.shutdown(true);
  }
}
