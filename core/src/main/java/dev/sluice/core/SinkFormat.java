package dev.sluice.core;

import java.io.Serializable;

/** How one sink's rows become message values. Sent to executors: holds settings only. */
public interface SinkFormat extends Serializable {
  RowEncoder encoder();
}
