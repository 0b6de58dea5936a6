package dev.sluice.udf.calls;

import static java.util.stream.Collectors.joining;

import dev.sluice.conf.Causes;
import dev.sluice.conf.SluiceException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** A function's name in SQL, and the code behind it. */
public final class Label implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String WRAPPERS =
      "org\\.apache\\.(spark|hadoop\\.hive)\\..*|.*\\.InvocationTargetException";

  private final String name;
  private final String className;
  private final String definition;

  /** A nested class may be spelled with a dot or a dollar sign. */
  public Label(String name, String className, Optional<String> method) {
    this.name = name;
    this.className = className.replace('$', '.');
    this.definition = this.className + method.map(own -> "." + own).orElse("");
  }

  public static Label builtIn(String name) {
    return new Label(name, name, Optional.empty());
  }

  public String name() {
    return name;
  }

  /** Stored state is described by this, so that it notices other code under the same name. */
  String definition() {
    return definition;
  }

  String sql(String prefix, List<Expression> arguments) {
    return arguments.stream().map(Expression::sql).collect(joining(", ", name + "(" + prefix, ")"));
  }

  /** Says which arguments were null, the commonest cause, but shows no value of the data. */
  public RuntimeException failure(Throwable thrown, @Nullable Object... arguments) {
    String nulls =
        IntStream.range(0, arguments.length)
            .filter(i -> arguments[i] == null)
            .mapToObj(i -> " Argument " + (i + 1) + " was null.")
            .collect(joining());
    return new SluiceException(
        String.format(
            "The function %s (%s) failed, so the job stops: %s.%s",
            name, definition, describe(thrown), nulls),
        thrown);
  }

  /** What the user's code threw and where, without what Spark and Hive wrap around it. */
  public String describe(Throwable thrown) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
    Throwable root = chain.get(chain.size() - 1);
    return chain.stream()
            .filter(
                cause -> cause.getCause() == null || !cause.getClass().getName().matches(WRAPPERS))
            .map(cause -> Causes.describe(cause).replaceFirst("[:. ]+$", ""))
            .collect(joining(", caused by "))
        + Arrays.stream(root.getStackTrace())
            .filter(frame -> frame.getClassName().replace('$', '.').startsWith(className))
            .findFirst()
            .map(frame -> ", at " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Label
        && name.equals(((Label) other).name)
        && definition.equals(((Label) other).definition);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, definition);
  }
}
