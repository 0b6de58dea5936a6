package dev.sluice.state;

import java.io.Serializable;
import java.util.Comparator;

/** Messages for one bucket, on their way through the shuffle: each a key field and a body field. */
final class Parcel implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The same in every attempt, whichever way the shuffle delivers. */
  static final Comparator<Parcel> ORDER =
      Comparator.<Parcel>comparingInt(parcel -> parcel.task)
          .thenComparingInt(parcel -> parcel.sequence);

  final int task;
  final int sequence;
  final int count;
  final byte[] messages;

  Parcel(int task, int sequence, int count, byte[] messages) {
    this.count = count;
    this.task = task;
    this.sequence = sequence;
    this.messages = messages;
  }
}
