package dev.sluice.sinks.hbase;

import dev.sluice.conf.OutageException;
import dev.sluice.core.Batch;
import org.apache.spark.TaskContext;

/**
 * Shares out the cell timestamps that an attempt has reserved. A task writes its fold in one round,
 * or in several when memory runs short. Each round deletes at T and puts at T + 1, above all
 * earlier rounds and all earlier tries of the task: a delete never hides a later put, and a
 * straggler never wins.
 */
public final class Stamps {
  private static final int TASK_TRIES = 4;
  private static final int PER_ROUND = 2;
  private static final int RECORDS_PER_ROUND = 2_000;
  private static final int MAX_ROUNDS = 16;

  private long next;
  private int roundsLeft;

  Stamps(Batch batch, TaskContext task) {
    if (task.attemptNumber() >= TASK_TRIES || task.stageAttemptNumber() > 0) {
      throw new OutageException(
          "Spark has retried a task too often for the timestamps of this attempt", null);
    }
    roundsLeft = batch.stamps() / (TASK_TRIES * PER_ROUND);
    next = batch.firstStamp() + (long) task.attemptNumber() * roundsLeft * PER_ROUND;
  }

  /** Few for a small batch, so that the timestamps do not run ahead of the clock. */
  public static int neededFor(long records) {
    return TASK_TRIES * PER_ROUND * (int) Math.min(MAX_ROUNDS, 1 + records / RECORDS_PER_ROUND);
  }

  /** Whether a round can be spent before the task's last. */
  boolean hasSpareRound() {
    return roundsLeft > 1;
  }

  /** The next round's T. */
  long nextRound() {
    roundsLeft--;
    next += PER_ROUND;
    return next - PER_ROUND;
  }
}
