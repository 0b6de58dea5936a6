package dev.sluice.udf.keys;

import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import java.util.LinkedHashMap;
import java.util.Map;

/** The built-in functions for row keys. What they return is stored by users, and never changes. */
public final class KeyFunctions {
  private KeyFunctions() {}

  public static Map<Label, Binder> all() {
    Map<Label, Binder> all = new LinkedHashMap<>();
    all.put(Salt.LABEL, Salt::bind);
    all.put(ReverseTimestamp.LABEL, ReverseTimestamp::bind);
    all.put(RowKey.LABEL, RowKey::bind);
    return all;
  }
}
