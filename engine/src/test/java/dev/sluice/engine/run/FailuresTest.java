package dev.sluice.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.io.FileNotFoundException;
import java.net.ConnectException;
import java.util.List;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.NoServerForRegionException;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.Test;

class FailuresTest {
  @Test
  void unreachableServersAndLostExecutorsAreOutages() {
    assertThat(
            List.of(
                inTask(new OutageException("away", null)),
                inTask(new TimeoutException("no answer")),
                inTask(inHBaseBatch(new ConnectException("refused"))),
                inTask(new NoServerForRegionException("moving")),
                new SparkException("Task 0 failed 4 times: ExecutorLostFailure (executor 2)")))
        .allMatch(Failures::isOutage);
  }

  @Test
  void whatWaitingCannotMendIsFatalHoweverItIsWrapped() {
    assertThat(
            List.of(
                inTask(new OutageException("away", new TableNotFoundException("orders"))),
                inTask(inHBaseBatch(new AccessDeniedException("no WRITE"))),
                inTask(new TopicAuthorizationException("no WRITE")),
                inTask(new SluiceException("bad record", new ConnectException())),
                inTask(new OutOfMemoryError()),
                inTask(new FileNotFoundException("gone")),
                inTask(new ArithmeticException())))
        .noneMatch(Failures::isOutage);
  }

  @Test
  void usersSeeTheCauseAndNotSparksWrapping() {
    SluiceException ours = new SluiceException("bad record");

    assertThat(FailureMessages.explained(inTask(ours))).isSameAs(ours);
    assertThat(FailureMessages.explained(inTask(new TableNotFoundException("orders"))))
        .hasMessage("HBase has no table orders. Create it, or correct the job.");
    assertThat(FailureMessages.explained(inTask(new ArithmeticException("overflow"))))
        .isNotInstanceOf(SluiceException.class)
        .hasMessage("The job stops: ArithmeticException: overflow");
  }

  private static Throwable inTask(Throwable cause) {
    return new SparkException("Job aborted due to stage failure", cause);
  }

  private static Throwable inHBaseBatch(Throwable cause) {
    return new RetriesExhaustedWithDetailsException(
        List.of(cause), List.of(new Get(new byte[] {1})), List.of("server"));
  }
}
