package dev.sluice.state.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random puts, deletes and timers against a map, through failed attempts, reloads and compaction.
 */
class BucketTest {
  private static JavaSparkContext spark;

  @TempDir Path directory;

  @BeforeAll
  static void startSpark() {
    spark =
        new JavaSparkContext(
            new SparkConf()
                .setMaster("local")
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1"));
  }

  @AfterAll
  static void stopSpark() {
    spark.close();
  }

  /** With very many buckets, each one's share of the heap is so small that it goes to disk. */
  @ParameterizedTest(name = "one of {0} buckets")
  @ValueSource(ints = {1, 20_000})
  void equalsAMap(int buckets) {
    Random random = new Random(buckets);
    StateFiles files = new StateFiles(directory.toString());
    BucketPlace place = new BucketPlace(files, "test", 0, buckets);
    Map<Integer, String> committed = new HashMap<>();
    Set<String> waiting = new HashSet<>();
    Chain chain = new Chain();
    for (int batch = 1; batch <= 300; batch++) {
      Map<Integer, String> model = new HashMap<>(committed);
      Set<String> timersLeft = new HashSet<>(waiting);
      Chain next;
      try (Bucket bucket = Bucket.open(place, batch, chain)) {
        Timers timers = bucket.timers(batch);
        for (int i = batch % 100 == 1 ? 3_000 : random.nextInt(8); i > 0; i--) {
          int key = random.nextInt(2_000);
          assertThat(text(bucket.get(key(key)))).isEqualTo(model.get(key));
          String value = random.nextInt(4) == 0 ? null : "v".repeat(random.nextInt(200)) + batch;
          model.put(key, value);
          bucket.put(key(key), value == null ? null : value.getBytes(UTF_8));
          long time = batch + 1L + random.nextInt(40);
          if (timersLeft.add(time + " " + key)) {
            timers.set(time, key(key));
          }
        }
        fire(timers, batch, timersLeft);
        next = bucket.finish(timers);
      }
      long earliest =
          timersLeft.stream()
              .mapToLong(timer -> Long.parseLong(timer.split(" ")[0]))
              .min()
              .orElse(Timers.NEVER);
      assertThat(next.due).isEqualTo(earliest).isGreaterThan(batch);
      assertThat(next.files).hasSizeLessThan(40);
      if (random.nextInt(6) > 0) {
        chain = next;
        committed = model;
        waiting = timersLeft;
      }
      if (random.nextInt(25) == 0) {
        WorkingCopies.dropAll(files);
      }
    }
    try (Bucket last = Bucket.open(place, 301, chain)) {
      committed.forEach((key, value) -> assertThat(text(last.get(key(key)))).isEqualTo(value));
      assertThat(
              FileUtils.listFiles(
                  spark.env().blockManager().diskBlockManager().localDirs()[0], null, true))
          .filteredOn(file -> file.getName().equals("CURRENT"))
          .as("copies in RocksDB")
          .hasSize(buckets == 1 ? 0 : 1);
    }
    WorkingCopies.dropAll(files);
  }

  @Test
  void aDamagedOrMissingFileIsNamed() throws IOException {
    StateFiles files = new StateFiles(directory.toString());
    BucketPlace place = new BucketPlace(files, "test", 0, 1);
    Chain chain;
    try (Bucket bucket = Bucket.open(place, 1, new Chain())) {
      bucket.put(key(1), "value".getBytes(UTF_8));
      chain = bucket.finish(bucket.timers(0));
    }
    WorkingCopies.dropAll(files);
    Path file = directory.resolve(chain.files.get(0).name);
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x10;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.write(file, damaged);
        assertThatThrownBy(() -> Bucket.open(place, 2, chain))
            .isInstanceOf(SluiceException.class)
            .hasMessageContaining(file.toString());
      }
    }
    Files.delete(file);
    assertThatThrownBy(() -> Bucket.open(place, 2, chain)).hasMessageContaining("it is missing");
  }

  /** State that exists is lost if this changes. */
  @Test
  void aKeyKeepsItsBucket() {
    assertThat(IntStream.range(0, 8).map(key -> key(key).bucket(16)))
        .containsExactly(6, 15, 8, 13, 15, 0, 13, 8);
  }

  private static void fire(Timers timers, long now, Set<String> waiting) {
    for (boolean more = true; more; ) {
      more =
          timers.fireSome((key, time) ->
              assertThat(time <= now && waiting.remove(time + " " + number(key))).isTrue());
    }
  }

  private static Bytes key(int number) {
    return Bytes.of(new ByteWriter().writeByte(Keys.ENTRY).writeCount(number).toArray());
  }

  private static long number(Bytes key) {
    ByteReader in = key.reader();
    in.skip(1);
    return in.readCount();
  }

  private static String text(byte[] value) {
    return value == null ? null : new String(value, UTF_8);
  }
}
