package dev.sluice.state;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs which partition holds an operator's windows open, at most once a minute for each. */
final class Holders {
  private static final Logger LOG = LoggerFactory.getLogger(Holders.class);
  private static final Duration EVERY = Duration.ofMinutes(1);

  private final Map<String, Long> loggedAt = new HashMap<>();

  void report(String operator, String partition, long now) {
    if (now - loggedAt.getOrDefault(operator, 0L) >= EVERY.toMillis()) {
      loggedAt.put(operator, now);
      LOG.info("The windows of {} are held open by {}", operator, partition);
    }
  }
}
