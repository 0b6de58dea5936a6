package dev.sluice.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BytesMapTest {
  private final BytesMap map = new BytesMap();

  @Test
  void holdsWhatAHashMapHolds() {
    Random random = new Random(1);
    Map<ByteBuffer, byte[]> model = new HashMap<>();
    for (int i = 0; i < 50_000; i++) {
      // Keys that differ only in their count of trailing zeros, and values larger than a page.
      byte[] key = Arrays.copyOf(number(random.nextInt(1_000)), 4 + random.nextInt(20));
      byte[] value = new byte[random.nextInt(2_000) == 0 ? 300_000 : random.nextInt(100)];
      random.nextBytes(value);
      long entry = map.find(key);
      assertThat(entry != BytesMap.NONE).isEqualTo(model.containsKey(ByteBuffer.wrap(key)));
      map.put(entry, key, value, value.length);
      model.put(ByteBuffer.wrap(key), value);
    }

    assertThat(map.keys().stream().map(ByteBuffer::wrap).sorted().toList())
        .isEqualTo(model.keySet().stream().sorted().toList());
    model.forEach((key, value) -> assertThat(value(key.array(), value.length)).isEqualTo(value));
  }

  @Test
  void aValueThatKeepsGrowingTakesAFewTimesItsSize() {
    byte[] key = number(1);
    byte[] value = new byte[200_000];
    for (int length = 0; length <= value.length; length += 50) {
      map.put(map.find(key), key, value, length);
    }

    assertThat(map.bytes()).isLessThan(12L * value.length);
  }

  @Test
  void aReaderSeesWholeEntriesWhileTheMapGrows() {
    int keys = 200_000;
    AtomicInteger added = new AtomicInteger();
    var writer =
        CompletableFuture.runAsync(() -> {
          for (int i = 0; i < keys; added.set(++i)) {
            map.put(BytesMap.NONE, number(i), number(-i), Integer.BYTES);
          }
        });

    for (int next = 0; next < keys && !writer.isCompletedExceptionally(); ) {
      boolean promised = next < added.get();
      if (promised || map.find(number(next)) != BytesMap.NONE) {
        assertThat(value(number(next), Integer.BYTES)).isEqualTo(number(-next++));
      }
    }
    writer.join();
  }

  private byte[] value(byte[] key, int length) {
    long entry = map.find(key);
    return Arrays.copyOfRange(
        map.page(entry), map.valueStart(entry), map.valueStart(entry) + length);
  }

  private static byte[] number(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
  }
}
