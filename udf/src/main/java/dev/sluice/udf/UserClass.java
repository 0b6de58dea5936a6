package dev.sluice.udf;

import dev.sluice.conf.FunctionConf;
import dev.sluice.conf.SettingException;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.foreign.HiveFunctions;
import dev.sluice.udf.foreign.SparkAggregates;
import dev.sluice.udf.types.UnsupportedTypeException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Loads the class of a declared function, and finds out which kind it is. */
final class UserClass {
  static final String TYPES =
      "Use primitives or their boxes, String, byte[], BigDecimal, LocalDate, Instant, java.sql's Date or Timestamp, or arrays, lists, sets and maps of these.";

  private static final String JARS =
      "Name its jar in --jars: with spark-submit, before the bundle.";

  private final SparkSession spark;
  private final Label label;
  private final FunctionConf conf;

  UserClass(SparkSession spark, Label label, FunctionConf conf) {
    this.spark = spark;
    this.label = label;
    this.conf = conf;
  }

  Binder binder() {
    try {
      // Spark puts the jars on the context class loader, of the driver and of each task.
      Class<?> type = ClassUtils.getClass(conf.className(), false);
      if (!Modifier.isPublic(type.getModifiers())) {
        throw mistake("The class %s is not public. Make it so.");
      }
      return conf.method().isPresent()
          ? StaticMethod.binder(label, type, conf.method().get())
          : ofClass(type);
    } catch (ClassNotFoundException e) {
      throw mistake("Cannot find the class %s. Check its package. %s", JARS);
    } catch (UnsupportedClassVersionError e) {
      throw mistake(
          "The class %s is compiled for a later Java than this Spark's %s. Compile it with --release 8.",
          System.getProperty("java.specification.version"));
    } catch (NoClassDefFoundError | TypeNotPresentException e) {
      throw mistake("The class %s needs another that is missing (%s). %s", e.getMessage(), JARS);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw mistake("Cannot set up %s: %s.", label.describe(e));
    } catch (UnsupportedTypeException e) {
      throw mistake("Cannot use %s, since %s. %s", e.getMessage(), TYPES);
    }
  }

  private Binder ofClass(Class<?> type) throws ReflectiveOperationException {
    boolean canBeMade =
        !Modifier.isAbstract(type.getModifiers())
            && Arrays.stream(type.getConstructors()).anyMatch(one -> one.getParameterCount() == 0);
    if (!canBeMade) {
      throw mistake(
          "Give a \"method\", or make %s a concrete class with a public constructor that has no parameters.%s",
          StaticMethod.choices(type));
    }
    Object instance = type.getConstructor().newInstance();
    if (instance instanceof Aggregate) {
      return AggregateClass.binder(label, type);
    }
    if (!JavaUdf.calls(type).isEmpty()) {
      return JavaUdf.binder(label, type);
    }
    Optional<Binder> ofSpark = SparkAggregates.binder(spark, label, instance);
    return (ofSpark.isPresent() ? ofSpark : HiveFunctions.binder(spark, label, type))
        .orElseThrow(() ->
            mistake(
                "Give a \"method\": %s is no dev.sluice.udf.Aggregate, and no UDF or UDAF of Spark or Hive.%s",
                StaticMethod.choices(type)));
  }

  /** The class's name is the format's first argument. */
  @SuppressWarnings("AnnotateFormatMethod")
  private SettingException mistake(String format, @Nullable Object... more) {
    Object[] all = new Object[more.length + 1];
    all[0] = conf.className();
    System.arraycopy(more, 0, all, 1, more.length);
    return new SettingException("class", String.format(format, all));
  }
}
