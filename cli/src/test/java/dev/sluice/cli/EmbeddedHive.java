package dev.sluice.cli;

import dev.sluice.engine.hive.HiveScript;
import dev.sluice.engine.plan.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real metastore on Derby, with the database {@code shop}, while a test class runs. */
final class EmbeddedHive implements BeforeAllCallback, AfterAllCallback {
  private static final String URL = "javax.jdo.option.ConnectionURL";

  private static Path home;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    System.setProperty(URL, "jdbc:derby:memory:metastore;create=true");
    if (home == null) {
      home = Files.createTempDirectory(JobFixture.ROOT.resolve("cli/target"), "hive");
      System.setProperty("derby.stream.error.file", home.resolve("derby.log").toString());
      // So that Spark's context is made as for a job.
      new BatchOracle();
      sql("create database shop location '" + home.toUri() + "'");
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    System.clearProperty(URL);
  }

  static void sql(String statements) {
    new HiveScript(statements).run(Sessions.onThisMachine());
  }

  static Path directoryOf(String table) {
    return home.resolve(table);
  }
}
