package dev.sluice.engine.run;

import static java.util.Arrays.asList;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectStreamException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.spark.SparkException;

/** The one place that tells an outage, which is retried, from a failure that stops the job. */
final class Failures {
  private static final int MOST_CAUSES = 200;

  private static final List<Class<?>> FATAL =
      asList(
          SluiceException.class,
          Error.class,
          DoNotRetryIOException.class,
          AuthorizationException.class,
          AuthenticationException.class,
          AccessControlException.class,
          FileSystemException.class,
          ObjectStreamException.class);

  /** An offset out of range is retried since the next attempt finds out what was lost. */
  private static final List<Class<?>> PASSING =
      asList(
          OutageException.class,
          RetriableException.class,
          OffsetOutOfRangeException.class,
          IOException.class);

  /** HBase marks these do-not-retry for one call only. By name: not every client has them all. */
  private static final Pattern PASSING_IN_HBASE =
      Pattern.compile(
          "(OperationTimeoutExceeded|UnknownScanner|ScannerReset|OutOfOrderScannerNext"
              + "|TableNotEnabled|RegionOffline|NoServerForRegion|DoNotRetryRegion)Exception");

  /**
   * A transaction that has timed out or was fenced is redone by a new producer. An instance that
   * was taken over finds that out when it records its next attempt.
   */
  private static final Pattern LOST_TRANSACTION =
      Pattern.compile(
          "(ProducerFenced|InvalidProducerEpoch|InvalidTxnState|InvalidPidMapping|OutOfOrderSequence|UnknownProducerId|TransactionAborted)Exception");

  /** Spark reports these as text, with no cause. */
  private static final Pattern LOST_EXECUTOR =
      Pattern.compile(
          "ExecutorLostFailure|FetchFailed|TaskResultLost|Checkpoint block \\S+ not found");

  private Failures() {}

  /** Whether the same work may succeed later with nothing changed. The unknown is not retried. */
  static boolean isOutage(Throwable failure) {
    List<Throwable> causes = causes(failure);
    return causes.stream().noneMatch(Failures::isFatal)
        && causes.stream().anyMatch(Failures::isPassing);
  }

  static boolean isFatal(Throwable cause) {
    return FATAL.stream().anyMatch(type -> type.isInstance(cause))
        && !PASSING_IN_HBASE.matcher(cause.getClass().getSimpleName()).matches();
  }

  private static boolean isPassing(Throwable cause) {
    if (cause instanceof SparkException) {
      return LOST_EXECUTOR.matcher(String.valueOf(cause.getMessage())).find();
    }
    if (LOST_TRANSACTION.matcher(cause.getClass().getSimpleName()).matches()) {
      return true;
    }
    return PASSING.stream().anyMatch(type -> type.isInstance(cause))
        && !(cause instanceof FileNotFoundException);
  }

  /** Outermost first. A failed HBase batch has a cause for each of its rows. */
  static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>();
    causes.add(failure);
    for (int i = 0; i < causes.size() && i < MOST_CAUSES; i++) {
      Throwable cause = causes.get(i);
      if (cause instanceof RetriesExhaustedWithDetailsException) {
        causes.addAll(((RetriesExhaustedWithDetailsException) cause).getCauses());
      } else if (cause.getCause() != null) {
        causes.add(cause.getCause());
      }
    }
    return causes;
  }
}
