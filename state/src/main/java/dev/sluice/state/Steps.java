package dev.sluice.state;

import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The items that some work puts in a queue, with no more of the work done than they take. */
abstract class Steps<T> implements Iterator<T> {
  private final Deque<T> queue;
  private boolean more = true;

  Steps(Deque<T> queue) {
    this.queue = queue;
  }

  /** Does some of the work. False if that was the last of it. */
  abstract boolean step();

  @Override
  public boolean hasNext() {
    while (queue.isEmpty() && more) {
      more = step();
    }
    return !queue.isEmpty();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return queue.remove();
  }
}
