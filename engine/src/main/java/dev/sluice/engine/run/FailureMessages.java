package dev.sluice.engine.run;

import static dev.sluice.conf.Causes.describe;

import dev.sluice.conf.Causes;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.kafka.common.KafkaException;

/** Words a failure for the user. */
public final class FailureMessages {
  private static final Pattern IN_SQL =
      Pattern.compile("org\\.apache\\.spark\\.sql\\.(errors|catalyst\\.expressions)\\.");

  private FailureMessages() {}

  /** The failure as the user should see it. What Sluice does not know keeps its stack trace. */
  public static RuntimeException explained(Throwable failure) {
    List<Throwable> causes = Failures.causes(failure);
    Optional<Throwable> ours =
        causes.stream().filter(SluiceException.class::isInstance).findFirst();
    if (ours.isPresent()) {
      return (SluiceException) ours.get();
    }
    if (Failures.isOutage(failure)) {
      return new SluiceException(summary(failure), failure);
    }
    for (Throwable cause : causes) {
      if (cause instanceof LinkageError && Causes.message(cause).contains("luben")) {
        return new SluiceException(
            "This Spark's zstd-jni is too old for the Kafka client. Put zstd-jni 1.5.6 or later on spark.driver.extraClassPath and spark.executor.extraClassPath.",
            failure);
      }
      if (cause instanceof TableNotFoundException) {
        return new SluiceException(
            "HBase has no table " + Causes.message(cause) + ". Create it, or correct the job.",
            failure);
      }
      if (Failures.isFatal(cause) && !(cause instanceof Error)) {
        return new SluiceException(
            "Retrying cannot mend this, so the job stops: " + describe(cause), failure);
      }
    }
    Throwable root = causes.get(causes.size() - 1);
    if (causes.stream().anyMatch(KafkaException.class::isInstance)) {
      return new SluiceException(summary(failure), failure);
    }
    return isFromSql(root)
        ? new SluiceException(
            "The SQL fails on a row, so the job stops: " + describe(root), failure)
        : new IllegalStateException("The job stops: " + describe(root), failure);
  }

  /** Such as {@code raise_error}, or an overflow in ANSI mode. */
  private static boolean isFromSql(Throwable root) {
    StackTraceElement[] frames = root.getStackTrace();
    return frames.length > 0
        && IN_SQL.matcher(frames[0].getClassName()).lookingAt()
        && !(root instanceof NullPointerException);
  }

  /** One line: what Sluice was doing, if it says so, and the innermost cause. */
  static String summary(Throwable failure) {
    List<Throwable> causes = Failures.causes(failure);
    Throwable root = causes.get(causes.size() - 1);
    return causes.stream()
        .filter(cause ->
            cause instanceof OutageException
                || cause instanceof UncheckedIOException
                || cause.getClass() == KafkaException.class)
        .findFirst()
        .map(ours -> ours.getMessage() + (ours.getCause() == null ? "" : ": " + describe(root)))
        .orElseGet(() -> describe(root));
  }
}
