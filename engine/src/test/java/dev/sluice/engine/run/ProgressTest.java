package dev.sluice.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Counter;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void theLogLineHasOnlyTheCountsThatAreNotZero() {
    Map<Counter, Long> counts =
        Map.of(Counter.RECORDS, 50_000L, Counter.SKIPPED, 0L, Counter.DEAD_LETTERS, 2L);

    assertThat(Progress.line(12, counts, Duration.ofMillis(810), 1_200_000))
        .isEqualTo("Batch 12: 50,000 records in 0.81 s, lag 1,200,000, 2 dead letters");
  }

  @Test
  void theBarFollowsABacklogAndGoesWithIt() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    Progress progress = new Progress(new PrintStream(screen, true, UTF_8));

    progress.starting(3000);
    progress.committed(1, 1000, Map.of(), Duration.ofSeconds(2), 2000);
    assertThat(screen.toString(UTF_8))
        .endsWith("\r[##########....................] 33% of 3,000, about 4 s to go\r");
    assertThat(progress.isComplete()).isFalse();

    progress.committed(2, 2000, Map.of(), Duration.ofSeconds(4), 0);
    assertThat(screen.toString(UTF_8)).endsWith("\r\u001b[K");
    assertThat(progress.isComplete()).isTrue();
  }
}
