package dev.sluice.core.catalyst;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Seq;

/**
 * Walks and copies Catalyst's trees through their constructor arguments. That reaches what {@code
 * children} leaves out, such as expressions, subqueries and CTEs, and names no constructor.
 */
public final class Trees {
  private Trees() {}

  /** Every plan and expression of this type at or below the node, parents first. */
  public static <T> List<T> collect(TreeNode<?> node, Class<T> type) {
    List<T> found = new ArrayList<>();
    visit(node, type, found);
    return found;
  }

  /** Applies the rule to every plan and expression, children first. */
  public static <T extends TreeNode<?>> T rewrite(T node, UnaryOperator<TreeNode<?>> rule) {
    @SuppressWarnings("unchecked")
    T rewritten = (T) rule.apply(mapParts(node, part -> rewrite(part, rule)));
    return rewritten;
  }

  /** The node with the rule applied to the plans and expressions directly in it. */
  public static <T extends TreeNode<?>> T mapParts(T node, UnaryOperator<TreeNode<?>> rule) {
    List<Object> arguments = Seqs.list(node.productIterator());
    List<Object> mapped = mapAll(arguments, rule);
    return mapped == null ? node : copy(node, mapped);
  }

  public static <T extends TreeNode<?>> T withArgument(T node, int index, Object value) {
    List<Object> arguments = Seqs.list(node.productIterator());
    arguments.set(index, value);
    return copy(node, arguments);
  }

  @SuppressWarnings("unchecked")
  private static <T extends TreeNode<?>> T copy(T node, List<Object> arguments) {
    return (T) node.makeCopy(arguments.toArray());
  }

  private static <T> void visit(TreeNode<?> node, Class<T> type, List<T> found) {
    if (type.isInstance(node)) {
      found.add(type.cast(node));
    }
    mapAll(
        Seqs.list(node.productIterator()),
        part -> {
          visit(part, type, found);
          return part;
        });
  }

  /** Null when the rule changes nothing. */
  @SuppressWarnings("ReferenceEquality")
  private static @Nullable List<Object> mapAll(List<?> values, UnaryOperator<TreeNode<?>> rule) {
    List<Object> mapped = new ArrayList<>();
    boolean changed = false;
    for (Object value : values) {
      Object result = map(value, rule);
      changed |= result != value;
      mapped.add(result);
    }
    return changed ? mapped : null;
  }

  private static Object map(Object value, UnaryOperator<TreeNode<?>> rule) {
    if (value instanceof TreeNode) {
      return rule.apply((TreeNode<?>) value);
    }
    if (value instanceof Seq) {
      List<Object> items = mapAll(Seqs.list((Seq<?>) value), rule);
      return items == null ? value : Seqs.of(items);
    }
    if (value instanceof Option || value instanceof Tuple2 || value instanceof Tuple3) {
      List<Object> items = mapAll(Seqs.list(((Product) value).productIterator()), rule);
      return items == null ? value : product(items);
    }
    return value;
  }

  private static Object product(List<Object> items) {
    switch (items.size()) {
      case 1:
        return Option.apply(items.get(0));
      case 2:
        return new Tuple2<>(items.get(0), items.get(1));
      default:
        return new Tuple3<>(items.get(0), items.get(1), items.get(2));
    }
  }
}
