package dev.sluice.engine.trial;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An object that Spark's local tasks get back as itself, not as a copy, until it is closed. */
abstract class Shared implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1L;
  private static final Map<UUID, Shared> OPEN = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();

  protected final Object writeReplace() {
    OPEN.putIfAbsent(id, this);
    return this;
  }

  protected final Object readResolve() {
    return OPEN.getOrDefault(id, this);
  }

  @Override
  public final void close() {
    OPEN.remove(id);
  }
}
