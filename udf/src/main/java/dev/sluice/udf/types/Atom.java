package dev.sluice.udf.types;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.ByteType;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.ShortType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;

/** A type with no parts: a number, a text, bytes or a time. */
final class Atom extends JavaType {
  private static final long serialVersionUID = 1L;
  private static final DecimalType DECIMAL = DataTypes.createDecimalType(38, 18);

  /** Each is passed for any later one. */
  private static final List<String> WIDENING =
      Arrays.asList("tinyint", "smallint", "int", "bigint", "decimal", "double");

  /** A cast weighs more than any preference between two Java types for one SQL type. */
  private static final int STEP = 10;

  private enum Kind {
    BOOLEAN(Boolean.class, BooleanType),
    BYTE(Byte.class, ByteType),
    SHORT(Short.class, ShortType),
    INT(Integer.class, IntegerType),
    LONG(Long.class, LongType),
    FLOAT(Float.class, FloatType),
    DOUBLE(Double.class, DoubleType),
    BYTES(byte[].class, BinaryType),
    STRING(String.class, StringType),
    CHARACTERS(CharSequence.class, StringType),
    BIG_DECIMAL(BigDecimal.class, DECIMAL),
    /** In state, where no digit may be lost. */
    DECIMAL_TEXT(BigDecimal.class, StringType),
    LOCAL_DATE(LocalDate.class, DateType),
    SQL_DATE(Date.class, DateType),
    INSTANT(Instant.class, TimestampType),
    SQL_TIMESTAMP(Timestamp.class, TimestampType);

    private final Class<?> java;

    @SuppressWarnings("ImmutableEnumChecker")
    private final DataType sql;

    Kind(Class<?> java, DataType sql) {
      this.java = java;
      this.sql = sql;
    }
  }

  private final Kind kind;
  private final DataType sqlType;

  private Atom(Class<?> raw, Kind kind, DataType sqlType) {
    super(raw);
    this.kind = kind;
    this.sqlType = sqlType;
  }

  static Optional<JavaType> of(Class<?> raw, JavaTypes.Use use) {
    return Arrays.stream(Kind.values())
        .filter(kind -> kind.java == ClassUtils.primitiveToWrapper(raw))
        .filter(kind -> kind != Kind.BIG_DECIMAL || use != JavaTypes.Use.STATE)
        .findFirst()
        .map(kind -> new Atom(raw, kind, kind.sql));
  }

  @Override
  public DataType sqlType() {
    return sqlType;
  }

  @Override
  long distanceOfValue(DataType argument) {
    boolean secondChoice =
        kind == Kind.CHARACTERS || kind == Kind.SQL_DATE || kind == Kind.SQL_TIMESTAMP;
    return STEP * casts(family(argument), family(sqlType)) + (secondChoice ? 1 : 0);
  }

  private static long casts(String from, String to) {
    if (from.equals(to)) {
      return 0;
    }
    if ((from + " to " + to).matches("float to double|date to timestamp")) {
      return 1;
    }
    if (to.equals("float")) {
      return from.equals("double") ? UNFIT : casts(from, "double") + 1;
    }
    int steps = WIDENING.indexOf(to) - WIDENING.indexOf(from);
    return WIDENING.contains(from) && steps > 0 ? steps : UNFIT;
  }

  private static String family(DataType type) {
    return type instanceof DecimalType ? "decimal" : type.catalogString();
  }

  @Override
  public JavaType taking(DataType argument) {
    if (kind != Kind.BIG_DECIMAL) {
      return this;
    }
    return new Atom(
        raw, kind, argument instanceof DecimalType ? argument : DataTypes.createDecimalType(20, 0));
  }

  @Override
  Object read(Object sql) {
    switch (kind) {
      case STRING:
      case CHARACTERS:
        return sql.toString();
      case BIG_DECIMAL:
        return ((Decimal) sql).toJavaBigDecimal();
      case DECIMAL_TEXT:
        return new BigDecimal(sql.toString());
      case LOCAL_DATE:
        return LocalDate.ofEpochDay((Integer) sql);
      case SQL_DATE:
        return DateTimeUtils.toJavaDate((Integer) sql);
      case INSTANT:
        return Instant.EPOCH.plus((Long) sql, ChronoUnit.MICROS);
      case SQL_TIMESTAMP:
        return DateTimeUtils.toJavaTimestamp((Long) sql);
      default:
        return sql;
    }
  }

  @Override
  Object write(Object java) {
    switch (kind) {
      case STRING:
      case CHARACTERS:
      case DECIMAL_TEXT:
        return UTF8String.fromString(java.toString());
      case BIG_DECIMAL:
        return decimal((BigDecimal) java);
      case LOCAL_DATE:
        return Math.toIntExact(((LocalDate) java).toEpochDay());
      case SQL_DATE:
        return DateTimeUtils.fromJavaDate((Date) java);
      case INSTANT:
        return micros((Instant) java);
      case SQL_TIMESTAMP:
        return DateTimeUtils.fromJavaTimestamp((Timestamp) java);
      default:
        return java;
    }
  }

  private static Decimal decimal(BigDecimal value) {
    Decimal decimal = Decimal.apply(value);
    if (!decimal.changePrecision(DECIMAL.precision(), DECIMAL.scale())) {
      throw new ArithmeticException(value + " does not fit " + DECIMAL.catalogString());
    }
    return decimal;
  }

  private static long micros(Instant time) {
    return Math.addExact(
        Math.multiplyExact(time.getEpochSecond(), 1_000_000L), time.getNano() / 1000L);
  }
}
