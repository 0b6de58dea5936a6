package dev.sluice.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.Batch;
import dev.sluice.core.Pulse;
import dev.sluice.state.store.StateFiles;
import dev.sluice.state.store.WorkingCopies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job's state, on the driver: which version stands, and the step from it to the next. */
public final class JobState implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobState.class);
  private static final int CLEAN_EVERY = 8;

  private final Job job;
  private final Map<String, KeyedOperator> operators = new LinkedHashMap<>();
  private final Holders holders = new Holders();
  private final Map<String, String> executors = new HashMap<>();
  private StateFiles root;
  private Versions versions;
  private int buckets;
  private boolean scratch;
  private @Nullable Map<String, Long> unseenUpTo;
  private String name = "";
  private Version version = new Version();
  private @Nullable Adoption adoption;
  private @Nullable Step step;
  private String writtenName = "";
  private Version written = new Version();
  private long steps;
  private volatile long bytes;
  private volatile long watermarkMillis;

  /** Touches no file yet. */
  public JobState(Job job) {
    this.job = job;
    this.root = Versions.root(job.statePath().orElse("."), job.name());
    this.versions = new Versions(root);
    this.buckets = job.stateBuckets();
  }

  /** Names the operators that the job runs. */
  public void use(List<KeyedOperator> all) {
    all.forEach(operator -> operators.put(operator.layout().name, operator));
  }

  public boolean isUsed() {
    return !operators.isEmpty();
  }

  /** Keeps the state in a directory of this run's own, which {@link #close} removes. */
  public void useScratch(String directory, int bucketCount) {
    root = new StateFiles(directory).child("scratch-" + UUID.randomUUID());
    versions = new Versions(root);
    buckets = bucketCount;
    scratch = true;
    step = null;
  }

  /**
   * Starts a replay from what {@code readBefore} finds when it scans the records before its start.
   * For the sources in {@code cutShort} those are only the latest.
   */
  public void beginReplay(Batch before, Set<String> cutShort, Runnable readBefore) {
    useScratch(job.statePath().orElseThrow(IllegalStateException::new), buckets);

    Step scan = begin(before.pulse());
    readBefore.run();
    version.marks = scan.watermarks().marks();

    Map<String, Long> unseen = new HashMap<>();
    for (SourceConf source : job.sources()) {
      source
          .watermark()
          .ifPresent(watermark -> {
            // Further back, a record may be ahead of these by as much as the delay.
            long doubt =
                cutShort.contains(source.table()) ? Watermarks.micros(watermark.delay()) : 0;
            Arrays.stream(scan.watermarks().latest(source.table()))
                .max()
                .ifPresent(latest -> unseen.put(source.table(), latest + doubt));
          });
    }
    unseenUpTo = unseen;
  }

  /** See {@link StateKeeper#restore}. */
  public void restore(String wanted) {
    if (!wanted.equals(name)) {
      version =
          wanted.isEmpty()
              ? new Version()
              : wanted.equals(writtenName) ? written : versions.read(wanted);
      name = wanted;
      adoption = null;
      buckets = wanted.isEmpty() ? buckets : version.buckets;
      measure(version);
    }
    adoption();
  }

  public boolean isDue(Pulse pulse) {
    return stepAt(pulse).closesSomething();
  }

  /** Starts an attempt. The version that was restored must be committed by now. */
  public Step begin(Pulse pulse) {
    if (step == null) {
      versions.makeDirectories();
    }
    step = stepAt(pulse);
    return step;
  }

  /** The attempt under way. */
  public Step step() {
    return requireNonNull(step);
  }

  /** Stores the version that the attempt leads to. */
  public void finish(long batch) {
    Version next = step().result();
    step().reportHolders(next, holders);
    next.buckets = buckets;
    if (!name.isEmpty() && !scratch) {
      Map<String, Long> earlier = new LinkedHashMap<>(version.kept);
      earlier.put(name, version.time);
      next.kept = Versions.thin(earlier, next.time, job.offsets().keep());
    }
    writtenName = versions.write(batch, next);
    written = next;
    if (steps++ % CLEAN_EVERY == 0) {
      clean(batch);
    }
  }

  public String written() {
    return writtenName;
  }

  /** The size of the files of the version that stands, before compression. For any thread. */
  public long bytes() {
    return bytes;
  }

  /** The least watermark of that version's operators, or 0 if none has one. For any thread. */
  public long watermarkMillis() {
    return watermarkMillis;
  }

  private void measure(Version standing) {
    bytes =
        standing.operators.stream()
            .flatMap(operator -> operator.buckets.stream())
            .flatMap(chain -> chain.files.stream())
            .mapToLong(link -> link.bytes)
            .sum();
    watermarkMillis =
        standing.operators.stream()
                .mapToLong(operator -> operator.watermark)
                .filter(micros -> micros > 0 && micros < Watermarks.END)
                .min()
                .orElse(0)
            / 1000;
  }

  private void clean(long batch) {
    try {
      versions.clean(batch, name, version.kept.keySet());
    } catch (IOException | UncheckedIOException | SluiceException e) {
      LOG.warn("Cannot remove old state from {}; trying again later: {}", root, e.toString());
    }
  }

  private Step stepAt(Pulse pulse) {
    return new Step(job, version, adoption(), operators, pulse, unseenUpTo);
  }

  private Adoption adoption() {
    if (adoption == null) {
      List<Layout> layouts =
          operators.values().stream().map(KeyedOperator::layout).collect(toList());
      adoption = new Adoption(layouts, version.operators, buckets);
    }
    return adoption;
  }

  StateFiles data() {
    return versions.data();
  }

  /** By operator and task: the executor that holds the working copies. */
  Map<String, String> executors() {
    return executors;
  }

  @Override
  public void close() {
    WorkingCopies.dropAll(root);
    try {
      if (scratch) {
        root.deleteAll();
      }
    } catch (IOException e) {
      LOG.warn("Cannot remove {}, which is no longer needed: {}", root, e.toString());
    }
  }
}
