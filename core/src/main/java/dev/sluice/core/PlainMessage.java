package dev.sluice.core;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message that did not come from a broker. May be sent to executors. */
public final class PlainMessage implements Message, Serializable {
  private static final long serialVersionUID = 1L;

  private final long offset;
  private final long timestamp;
  private final byte @Nullable [] key;
  private final byte @Nullable [] value;
  private final List<Header> headers;

  public PlainMessage(
      long offset,
      long timestamp,
      byte @Nullable [] key,
      byte @Nullable [] value,
      List<Header> headers) {
    this.offset = offset;
    this.timestamp = timestamp;
    this.key = key;
    this.value = value;
    this.headers = new ArrayList<>(headers);
  }

  public static PlainMessage of(byte @Nullable [] key, byte @Nullable [] value) {
    return new PlainMessage(0, -1, key, value, Collections.emptyList());
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long timestamp() {
    return timestamp;
  }

  @Override
  public byte @Nullable [] key() {
    return key;
  }

  @Override
  public byte @Nullable [] value() {
    return value;
  }

  @Override
  public List<Header> headers() {
    return headers;
  }
}
