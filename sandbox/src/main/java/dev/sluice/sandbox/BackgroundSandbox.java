package dev.sluice.sandbox;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.StringReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;

/**
 * A sandbox that outlives the command that started it. Its keeper process holds a lock in the given
 * directory for as long as it lives, and leaves the servers' addresses beside it.
 */
public final class BackgroundSandbox {
  private static final String VERSION = "1";

  private final Path home;

  public BackgroundSandbox(Path home) {
    this.home = home.toAbsolutePath();
  }

  /** The keeper: takes the directory and the name of a {@link Tuning}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    new BackgroundSandbox(Path.of(args[0])).keep(Tuning.valueOf(args[1]));
  }

  public boolean isUp() {
    return Calls.get(() -> {
      try (FileChannel lock = openLock()) {
        return lock.tryLock() == null;
      }
    });
  }

  /** Starts the servers, unless they are up. */
  public void up(Tuning tuning) {
    if (!isUp()) {
      Calls.run(() -> startKeeper(tuning));
    }
  }

  /** Stops the servers and removes their data. */
  public void down() {
    if (isUp()) {
      ProcessHandle.of(Long.parseLong(state("pid"))).ifPresent(ProcessHandle::destroy);
      Calls.await("the sandbox to stop", () -> !isUp());
    }
    Calls.run(() -> Files.deleteIfExists(stateFile()));
  }

  public String bootstrapServers() {
    return state("kafka");
  }

  public KafkaClient kafka() {
    return new KafkaClient(bootstrapServers());
  }

  public HBaseClient hbase() {
    return new HBaseClient(Integer.parseInt(state("zookeeper.port")));
  }

  /** Holds the servers' data and logs. */
  public Path directory() {
    return Path.of(state("directory"));
  }

  private void startKeeper(Tuning tuning) throws IOException {
    Files.deleteIfExists(stateFile());
    Path log = home.resolve("keeper.log");
    Process keeper =
        new ProcessBuilder(
                "nohup",
                Jvm.executable(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                Jvm.classPath(),
                BackgroundSandbox.class.getName(),
                home.toString(),
                tuning.name())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Calls.await("the sandbox to start", () -> Files.exists(stateFile()) || !keeper.isAlive());
    if (!keeper.isAlive()) {
      throw new IllegalStateException("Cannot start the sandbox: " + Files.readString(log));
    }
  }

  private void keep(Tuning tuning) throws IOException, InterruptedException {
    try (FileChannel lock = openLock();
        Sandbox sandbox = Sandbox.builder().tuning(tuning).start()) {
      if (lock.tryLock() == null) {
        throw new IllegalStateException("Another sandbox is starting in " + home);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
      sandbox.startBoth();
      Properties state = new Properties();
      state.setProperty("version", VERSION);
      state.setProperty("pid", Long.toString(ProcessHandle.current().pid()));
      state.setProperty("kafka", sandbox.kafka().bootstrapServers());
      state.setProperty("zookeeper.port", Integer.toString(sandbox.hbase().zooKeeperPort()));
      state.setProperty("directory", sandbox.directory().toString());
      Path draft = home.resolve("state.draft");
      try (var out = Files.newBufferedWriter(draft)) {
        state.store(out, null);
      }
      Files.move(draft, stateFile(), ATOMIC_MOVE);
      Thread.currentThread().join();
    }
  }

  private String state(String key) {
    Calls.await("the sandbox to start", () -> Files.exists(stateFile()) || !isUp());
    if (!isUp()) {
      throw new IllegalStateException("The sandbox is not up. Start it with: sluice sandbox up");
    }
    Properties state = new Properties();
    Calls.run(() -> state.load(new StringReader(Files.readString(stateFile()))));
    if (!VERSION.equals(state.getProperty("version"))) {
      throw new IllegalStateException(
          stateFile() + " is from another version of Sluice. Stop the sandbox with that version.");
    }
    return Objects.requireNonNull(state.getProperty(key), key);
  }

  private FileChannel openLock() throws IOException {
    return FileChannel.open(Files.createDirectories(home).resolve("lock"), CREATE, WRITE);
  }

  private Path stateFile() {
    return home.resolve("state.properties");
  }
}
