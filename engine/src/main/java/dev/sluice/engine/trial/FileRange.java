package dev.sluice.engine.trial;

import dev.sluice.core.Message;
import dev.sluice.core.MessageRange;
import dev.sluice.core.PlainMessage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Consecutive messages of an input file, as partition 0 of their topic. */
final class FileRange implements MessageRange {
  private static final long serialVersionUID = 1L;

  private final List<PlainMessage> messages;
  private final List<String> places;
  private final long from;

  /** {@code places} names each message's file and line. */
  FileRange(List<PlainMessage> messages, List<String> places, long from) {
    this.messages = new ArrayList<>(messages);
    this.places = new ArrayList<>(places);
    this.from = from;
  }

  @Override
  public int partition() {
    return 0;
  }

  @Override
  public long size() {
    return messages.size();
  }

  @Override
  public long until() {
    return from + messages.size();
  }

  @Override
  public Optional<String> placeInFile(long offset) {
    return Optional.of(places.get((int) (offset - from)));
  }

  @Override
  public Message fetch(long offset) {
    return messages.get((int) (offset - from));
  }

  @Override
  public Reader open() {
    Iterator<PlainMessage> rest = messages.iterator();
    return new Reader() {
      @Override
      public @Nullable Message next() {
        return rest.hasNext() ? rest.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
