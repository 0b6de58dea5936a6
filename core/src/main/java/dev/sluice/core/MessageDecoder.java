package dev.sluice.core;

/** Turns messages into rows. One task uses it, from one thread. */
public interface MessageDecoder {
  /**
   * Appends the message's rows, in the order in which they apply. A message that carries none, such
   * as a heartbeat, appends nothing and is counted as passed over.
   *
   * @throws BadRecordException if the message is at fault; rows appended so far are discarded
   * @throws dev.sluice.conf.OutageException if a server that decoding needs is out of reach
   */
  void decode(Message message, DecodedRows rows);
}
