package dev.sluice.core.catalyst;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import scala.collection.Iterator;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.List$;

/** Between Java's lists and Scala's, in a way that links on Scala 2.11 to 2.13. */
public final class Seqs {
  private Seqs() {}

  /** Scala's immutable list fits every {@code Seq} parameter. */
  public static <T> scala.collection.immutable.List<T> of(List<? extends T> items) {
    scala.collection.immutable.List<T> list = List$.MODULE$.empty();
    for (int i = items.size() - 1; i >= 0; i--) {
      list = new $colon$colon<>(items.get(i), list);
    }
    return list;
  }

  public static <T> scala.collection.immutable.List<T> empty() {
    return of(Arrays.<T>asList());
  }

  public static <T> List<T> list(scala.collection.Iterable<T> items) {
    return list(items.iterator());
  }

  public static <T> List<T> list(Iterator<T> items) {
    List<T> list = new ArrayList<>();
    while (items.hasNext()) {
      list.add(items.next());
    }
    return list;
  }
}
