package dev.sluice.bench.decode;

import java.io.IOException;

/** One engine's decoder, set up for some of an order's columns. */
interface Contender {
  /** Decodes a message into the engine's own kind of row; for a change, its after image. */
  void decode(byte[] message) throws IOException;

  /** A column of the row last decoded, by its place among those asked for. */
  Object value(int place);
}
