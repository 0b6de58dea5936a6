package dev.sluice.core.catalyst;

import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import scala.collection.JavaConverters;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;
import scala.runtime.AbstractFunction2;

/**
 * Runs functions on an RDD's partitions. {@code JavaRDD} would wrap each in Scala closures, whose
 * enclosing class files Spark parses again for every batch; a named class is passed as it is.
 */
@SuppressWarnings("deprecation") // The converters of Scala 2.13 are not in 2.11.
public final class Tasks {
  private Tasks() {}

  public static <T, R> JavaRDD<R> map(JavaRDD<T> items, Step<T, R> step) {
    ClassTag<R> any = ClassTag$.MODULE$.apply(Object.class);
    return items.rdd().mapPartitions(new Mapping<>(step), false, any).toJavaRDD();
  }

  /** Returns when every task has ended. */
  public static <T> void run(JavaRDD<T> items, End<T> end) {
    items.context().runJob(items.rdd(), new Ending<>(end), ClassTag$.MODULE$.apply(Object.class));
  }

  private static <T> Iterator<T> asJava(scala.collection.Iterator<T> items) {
    return JavaConverters.asJavaIteratorConverter(items).asJava();
  }

  /** Turns one partition into another. */
  public interface Step<T, R> extends Function<Iterator<T>, Iterator<R>>, Serializable {}

  /** Uses up one partition. */
  public interface End<T> extends Consumer<Iterator<T>>, Serializable {}

  private static final class Mapping<T, R>
      extends AbstractFunction1<scala.collection.Iterator<T>, scala.collection.Iterator<R>>
      implements Serializable {
    private static final long serialVersionUID = 1L;
    private final Step<T, R> step;

    Mapping(Step<T, R> step) {
      this.step = step;
    }

    @Override
    public scala.collection.Iterator<R> apply(scala.collection.Iterator<T> partition) {
      return JavaConverters.asScalaIteratorConverter(step.apply(asJava(partition))).asScala();
    }
  }

  private static final class Ending<T>
      extends AbstractFunction2<TaskContext, scala.collection.Iterator<T>, Boolean>
      implements Serializable {
    private static final long serialVersionUID = 1L;
    private final End<T> end;

    Ending(End<T> end) {
      this.end = end;
    }

    @Override
    public Boolean apply(TaskContext task, scala.collection.Iterator<T> partition) {
      end.accept(asJava(partition));
      return true;
    }
  }
}
