package dev.sluice.udf.types;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The collections that are made for a parameter or a field: the first that its type allows. */
@SuppressWarnings("ImmutableEnumChecker")
enum Container {
  LIST(ArrayList::new),
  SET(LinkedHashSet::new),
  SORTED_SET(TreeSet::new),
  DEQUE(ArrayDeque::new),
  HEAP(PriorityQueue::new),
  MAP(LinkedHashMap::new),
  SORTED_MAP(TreeMap::new);

  private final Supplier<Object> maker;

  Container(Supplier<Object> maker) {
    this.maker = maker;
  }

  static Container of(Class<?> declared) {
    return Arrays.stream(values())
        .filter(container -> declared.isInstance(container.create()))
        .findFirst()
        .orElseThrow(() ->
            new UnsupportedTypeException(
                "a " + declared.getName() + " cannot be made; declare a List, Set or Map"));
  }

  /**
   * Whether to fill the collection that a constructor made, which keeps its class and comparator.
   * The JDK's unmodifiable ones are not public classes.
   */
  static boolean isReusable(Object initial) {
    return Modifier.isPublic(initial.getClass().getModifiers());
  }

  static void requireSameOrder(Object collection, @Nullable Object initial) {
    if (hasComparator(collection)
        && !(initial != null && isReusable(initial) && hasComparator(initial))) {
      throw new IllegalArgumentException(
          "a "
              + collection.getClass().getName()
              + " would lose its comparator in the state. Have the constructor put it, made with new, in a field");
    }
  }

  private static boolean hasComparator(Object collection) {
    return (collection instanceof SortedSet && ((SortedSet<?>) collection).comparator() != null)
        || (collection instanceof SortedMap && ((SortedMap<?, ?>) collection).comparator() != null)
        || (collection instanceof PriorityQueue
            && ((PriorityQueue<?>) collection).comparator() != null);
  }

  Object create() {
    return maker.get();
  }
}
