package dev.sluice.udf.foreign;

import static org.apache.commons.lang3.reflect.ConstructorUtils.invokeConstructor;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Hive's kinds of function. Classes are known only by name, since Spark may be built without Hive.
 * Spark's expressions for them need no metastore and no Hive session.
 */
public final class HiveFunctions {
  private static final String HIVE = "org.apache.hadoop.hive.ql.";
  private static final String SPARK = "org.apache.spark.sql.hive.";

  private HiveFunctions() {}

  /** Empty if the class is not a function of Hive's. */
  public static Optional<Binder> binder(SparkSession spark, Label label, Class<?> type) {
    List<Class<?>> above = ClassUtils.getAllSuperclasses(type);
    above.addAll(ClassUtils.getAllInterfaces(type));
    List<String> kinds = ClassUtils.convertClassesToClassNames(above);
    if (kinds.contains(HIVE + "udf.generic.GenericUDTF")) {
      throw new SettingException(
          "class",
          type.getName()
              + " is a table function, which is not supported. Write a function that returns an array, and explode() that.");
    }
    Foreign.Maker maker = null;
    if (kinds.contains(HIVE + "exec.UDF")) {
      maker = maker("HiveSimpleUDF", label, type);
    } else if (kinds.contains(HIVE + "udf.generic.GenericUDF")) {
      maker = maker("HiveGenericUDF", label, type);
    } else if (kinds.contains(HIVE + "udf.generic.GenericUDAFResolver")) {
      maker = maker("HiveUDAFFunction", label, type, false, 0, 0);
    } else if (kinds.contains(HIVE + "exec.UDAF")) {
      maker = maker("HiveUDAFFunction", label, type, true, 0, 0);
    }
    return Optional.ofNullable(maker).map(found -> new Foreign(spark, label, found));
  }

  /** {@code more} follows the arguments that all of Spark's constructors take. */
  private static Foreign.Maker maker(String name, Label label, Class<?> type, Object... more) {
    Class<?> expression = sparkClass(name);
    // It takes the class's name and nulls, whose number differs between releases of Spark 2.4.
    Constructor<?> named =
        Collections.max(
            Arrays.asList(sparkClass("HiveShim$HiveFunctionWrapper").getConstructors()),
            Comparator.comparingInt(Constructor::getParameterCount));
    return arguments -> {
      List<Object> all = new ArrayList<>();
      all.add(label.name());
      all.add(
          named.newInstance(
              Arrays.copyOf(new Object[] {type.getName()}, named.getParameterCount())));
      all.add(Seqs.of(arguments));
      all.addAll(Arrays.asList(more));
      return (Expression) invokeConstructor(expression, all.toArray());
    };
  }

  private static Class<?> sparkClass(String name) {
    try {
      return Class.forName(SPARK + name);
    } catch (ClassNotFoundException e) {
      throw new SettingException(
          "class", "Hive's functions need a Spark that is built with Hive, and this one is not.");
    }
  }
}
