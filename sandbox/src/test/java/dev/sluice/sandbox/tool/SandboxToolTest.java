package dev.sluice.sandbox.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.sandbox.BackgroundSandbox;
import dev.sluice.sandbox.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxToolTest {
  @TempDir Path home;

  @AfterEach
  void stop() {
    new BackgroundSandbox(home).down();
  }

  @Test
  void staysUpBetweenCommandsUntilDown() throws Exception {
    assertThat(run(1, "scan", "people")).contains("The sandbox is not up");
    assertThat(run(0, "up", "--topic", "notes=2", "--table", "people=f,g"))
        .containsPattern("export KAFKA=127.0.0.1:\\d+ ZK=127.0.0.1:\\d+");
    Path data = new BackgroundSandbox(home).directory();

    run(0, "send", "notes", file("\uFEFFone\r\n\r\ntwo\r\n"));
    assertThat(run(0, "read", "notes")).isEqualTo("(null)  one\n(null)  two\n");
    assertThat(run(1, "put", "people", file("{\"rowkey\":\"x\",\"a\":1}\n{\"a\":1}")))
        .contains(":2: the row has no \"rowkey\"");
    run(0, "put", "people", file("{\"rowkey\":\"k\",\"a\":1.50,\"g:b\":\"x\",\"c\":null}"));
    assertThat(run(0, "scan", "people")).isEqualTo("k  f:a=1.50  g:b=x\n");

    assertThat(run(0, "down")).contains("has stopped");
    assertThat(data).doesNotExist();
  }

  @Test
  void serversAndDataGoWhenTheirParentIsKilled() throws IOException {
    Path example = Path.of(System.getProperty("sluice.root"), "examples", "orders");
    Process parent = start(DemoStage.class, List.of(example.toString()));
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> servers(parent).size() == 2);
      List<ProcessHandle> servers = servers(parent);
      Path data = temporaryDirectory(servers.get(0)).getParent();
      assertThat(data).isNotEmptyDirectory();

      parent.destroyForcibly();

      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> servers.stream().noneMatch(SandboxToolTest::isServer) && !Files.exists(data));
    } finally {
      parent.destroyForcibly();
    }
  }

  private static List<ProcessHandle> servers(Process parent) {
    return parent.children().filter(SandboxToolTest::isServer).toList();
  }

  private static boolean isServer(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("-Djava.io.tmpdir=");
  }

  private static Path temporaryDirectory(ProcessHandle server) {
    String line = server.info().commandLine().orElseThrow();
    return Path.of(line.replaceFirst(".*-Djava.io.tmpdir=(\\S+).*", "$1"));
  }

  private String file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(home, "input", ""), text).toString();
  }

  private String run(int status, String... args) throws IOException, InterruptedException {
    List<String> all = new ArrayList<>(List.of(args));
    all.add("--home=" + home);
    Process process = start(SandboxTool.class, all);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  private static Process start(Class<?> main, List<String> args) throws IOException {
    List<String> command = new ArrayList<>(List.of(Jvm.executable(), "-XX:TieredStopAtLevel=1"));
    command.add("@" + Path.of(System.getProperty("sluice.root"), "config/jvm-opens.args"));
    command.addAll(List.of("-cp", Jvm.classPath(), main.getName()));
    command.addAll(args);
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
