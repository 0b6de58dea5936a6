package dev.sluice.state.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Keeps a chain short, at a cost that follows the changes and not the size of the state: a snapshot
 * once the deltas outweigh the last one, and until then deltas joined sixteen at a time.
 */
final class Compaction {
  private static final int JOINED = 16;
  private static final int WORTH_A_SNAPSHOT_FILES = 8;
  private static final int WORTH_A_SNAPSHOT_BYTES = 4 << 20;
  private static final int STAGGER = 8;

  private Compaction() {}

  /** Files with the content of {@code chain}, which is also that of {@code table}. */
  static List<Chain.Link> apply(BucketPlace place, long batch, List<Chain.Link> chain, Table table)
      throws IOException {
    long deltas = chain.stream().skip(1).mapToLong(link -> link.bytes).sum();
    // Buckets fill at the same rate, and should not all write their snapshots in one batch.
    double patience = 1 + (double) (place.number % STAGGER) / STAGGER;
    if ((chain.size() >= WORTH_A_SNAPSHOT_FILES || deltas > WORTH_A_SNAPSHOT_BYTES)
        && deltas > chain.get(0).bytes * patience) {
      try (ChangeFile snapshot = new ChangeFile(place.files, batch)) {
        table.forEach(snapshot::put);
        return new ArrayList<>(Collections.singleton(snapshot.finish(0)));
      }
    }
    List<Chain.Link> files = new ArrayList<>(chain);
    while (files.size() > JOINED
        && files.get(files.size() - JOINED).level == files.get(files.size() - 1).level) {
      List<Chain.Link> tail = files.subList(files.size() - JOINED, files.size());
      try (ChangeFile joined = new ChangeFile(place.files, batch)) {
        for (Chain.Link link : tail) {
          ChangeFile.read(place.files, link, joined::put);
        }
        int level = tail.get(0).level + 1;
        tail.clear();
        files.add(joined.finish(level));
      }
    }
    return files;
  }
}
