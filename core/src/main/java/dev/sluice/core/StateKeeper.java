package dev.sluice.core;

import java.util.Set;

/** A job's state, as the batch loop sees it. A version is a name to commit with the offsets. */
public interface StateKeeper extends AutoCloseable {
  /**
   * Makes the next batch build on this version; on no state if the name is empty.
   *
   * @throws dev.sluice.conf.SluiceException if the job's queries cannot go on from it
   */
  void restore(String version);

  /** Whether a batch with no records would close something. */
  boolean isDue(Pulse pulse);

  /** The version that the last batch left. It is durable. */
  String written();

  /**
   * Starts a replay, on state of its own that {@link #close} removes. {@code before} holds the last
   * records before its start, which tell the windows that it cannot see whole. The sources in
   * {@code midway} start after their log's beginning, and those in {@code cutShort} have, or had,
   * more records than these.
   */
  void beginReplay(Batch before, Set<String> midway, Set<String> cutShort);

  @Override
  void close();
}
