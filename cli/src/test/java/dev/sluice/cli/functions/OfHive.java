package dev.sluice.cli.functions;

import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLpad;
import org.apache.hadoop.io.Text;

/** Users' functions for Hive. */
public final class OfHive {
  private OfHive() {}

  /** Spark ships a generic function to its tasks in another way than a plain one. */
  public static final class Pad extends GenericUDFLpad {}

  public static final class Average extends GenericUDAFAverage {}

  public static final class Shout extends UDF {
    public Text evaluate(Text text) {
      if (text != null && text.getLength() == 0) {
        throw new IllegalStateException("nothing to shout");
      }
      return text == null ? null : new Text(text.toString().toUpperCase(Locale.ROOT) + "!");
    }
  }
}
