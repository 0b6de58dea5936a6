package dev.sluice.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class BatchSizerTest {
  private static final int CORES = 2;
  private static final long HEAP_PER_CORE = 512L << 20;

  private final BatchSizer sizer = new BatchSizer(OptionalLong.empty(), CORES);

  @Test
  void growsToAMillionACoreInTwoBatches() {
    assertThat(sizer.limit()).isEqualTo(50_000);
    assertThat(afterFullBatch(200, 200_000)).isEqualTo(400_000);
    assertThat(afterFullBatch(200, 200_000)).isEqualTo(2_000_000);
    assertThat(afterFullBatch(200, 200_000)).isEqualTo(2_000_000);
  }

  @Test
  void largeRecordsFillHalfTheHeap() {
    assertThat(afterFullBatch(1 << 16, 200_000)).isEqualTo(8192);
  }

  @Test
  void aSlowJobGetsBatchesOfFifteenSeconds() {
    assertThat(afterFullBatch(200, 1000)).isEqualTo(15_000);
  }

  @Test
  void aColdStartDoesNotHoldGrowthBack() {
    assertThat(afterFullBatch(200, 15_000)).isEqualTo(400_000);
    assertThat(afterFullBatch(200, 50_000)).isEqualTo(2_000_000);
    assertThat(afterFullBatch(200, 50_000)).isEqualTo(750_000);
  }

  @Test
  void aTrickleTeachesNothing() {
    sizer.observe(3, 600, Duration.ofSeconds(1), CORES, HEAP_PER_CORE);
    assertThat(sizer.limit()).isEqualTo(50_000);
  }

  @Test
  void theUsersLimitStands() {
    BatchSizer fixed = new BatchSizer(OptionalLong.of(7), CORES);
    fixed.observe(1_000_000, 0, Duration.ofMillis(1), CORES, HEAP_PER_CORE);
    assertThat(fixed.limit()).isEqualTo(7);
  }

  private long afterFullBatch(long recordBytes, long perSecond) {
    long records = sizer.limit();
    Duration took = Duration.ofMillis(records * 1000 / perSecond);
    sizer.observe(records, records * recordBytes, took, CORES, HEAP_PER_CORE);
    return sizer.limit();
  }
}
