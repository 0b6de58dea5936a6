package dev.sluice.udf;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Fold;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.FoldCall;
import dev.sluice.udf.calls.GuardedFold;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.types.JavaType;
import dev.sluice.udf.types.JavaTypes;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A class that implements {@link Aggregate}, whose instances are the partials. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class AggregateClass implements Fold {
  private static final long serialVersionUID = 1L;

  private final Signature add;
  private final JavaType state;
  private final JavaType result;

  private AggregateClass(Signature add, JavaType state, JavaType result) {
    this.add = add;
    this.state = state;
    this.result = result;
  }

  static Binder binder(Label label, Class<?> type) {
    List<Method> adds = Overloads.named(type, "add");
    adds.removeIf(method -> Modifier.isStatic(method.getModifiers()));
    if (adds.isEmpty()) {
      throw new SettingException(
          "class",
          type.getName() + " needs a public method 'add' that takes the function's arguments.");
    }
    Overloads overloads = new Overloads(adds, Method::getGenericParameterTypes, add -> {}, "class");
    JavaType state = JavaTypes.state(type);
    JavaType result = JavaTypes.result(JavaTypes.argument(type, Aggregate.class, 1));
    return arguments -> {
      Method method = overloads.choose(arguments);
      Signature add = new Signature(type, method, method.getGenericParameterTypes(), arguments);
      return new FoldCall(
          new GuardedFold(label, new AggregateClass(add, state, result), result.sqlType()),
          Seqs.of(add.cast(arguments)),
          0,
          0);
    };
  }

  @Override
  public Keeping keeping() {
    return ReversibleAggregate.class.isAssignableFrom(state.raw())
        ? Keeping.REVERSIBLE
        : Keeping.STORED;
  }

  @Override
  public StructType partialType() {
    return (StructType) state.sqlType();
  }

  @Override
  public int version() {
    return ((Aggregate) create()).version();
  }

  @Override
  public Object create() {
    return JavaTypes.newInstance(state.raw());
  }

  @Override
  public void add(Object partial, @Nullable Object[] arguments) {
    try {
      add.invoke(partial, arguments);
    } catch (Throwable e) {
      ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public void merge(Object partial, Object other) {
    ((Aggregate) partial).merge((Aggregate) other);
  }

  @Override
  public void subtract(Object partial, Object other) {
    ((ReversibleAggregate) partial).subtract((ReversibleAggregate) other);
  }

  @Override
  public @Nullable Object result(Object partial) {
    return result.toSql(((Aggregate) partial).result());
  }

  @Override
  public InternalRow save(Object partial) {
    state.requireRestorable(partial, null);
    return (InternalRow) Objects.requireNonNull(state.toSql(partial));
  }

  @Override
  public Object load(InternalRow saved) {
    return Objects.requireNonNull(state.toJava(saved));
  }
}
