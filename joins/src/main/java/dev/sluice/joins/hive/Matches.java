package dev.sluice.joins.hive;

import dev.sluice.conf.SluiceException;
import java.util.Collections;
import java.util.Iterator;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** One task's rows in their order, each with its matches, or with nulls if it has none. */
final class Matches implements Iterator<InternalRow> {
  private final Iterator<InternalRow> input;
  private final Probe probe;
  private final RowIndex index;
  private final UnsafeProjection toKey;
  private final @Nullable UnsafeProjection condition;
  private final Entry entry;
  private final UnsafeRow missing;
  private final JoinedRow joined = new JoinedRow();

  private UnsafeRow key = new UnsafeRow(0);
  private long upcoming = RowIndex.NONE;

  Matches(Iterator<InternalRow> input, Probe probe, RowIndex index) {
    this.input = input;
    this.probe = probe;
    this.index = index;
    this.toKey = Pages.projection(probe.key);
    this.condition =
        probe.condition == null
            ? null
            : Pages.projection(Collections.singletonList(probe.condition));
    int width = probe.values.size();
    this.entry = new Entry(width);
    this.missing =
        Pages.projection(Pages.columns(probe.values, 0, width))
            .apply(new GenericInternalRow(width));
  }

  @Override
  public boolean hasNext() {
    return upcoming != RowIndex.NONE || input.hasNext();
  }

  @Override
  public InternalRow next() {
    long match = upcoming;
    if (match == RowIndex.NONE) {
      InternalRow row = input.next();
      joined.withLeft(row);
      key = toKey.apply(row);
      match = seek(index.first(key));
      if (match == RowIndex.NONE) {
        return joined.withRight(missing);
      }
    }
    if (probe.several != Probe.Several.TAKE_ONE) {
      upcoming = seek(index.move(entry, match).link());
      if (upcoming != RowIndex.NONE && probe.several == Probe.Several.REFUSE) {
        throw ambiguity();
      }
    }
    return joined.withRight(index.move(entry, match).value());
  }

  /** The first match from this address on. */
  private long seek(long from) {
    for (long address = from; address != RowIndex.NONE; address = entry.link()) {
      if (index.move(entry, address).key().equals(key)
          && (condition == null
              || condition.apply(joined.withRight(entry.value())).getBoolean(0))) {
        return address;
      }
    }
    return RowIndex.NONE;
  }

  private SluiceException ambiguity() {
    return new SluiceException(
        String.format(
            "Several rows of %s match the join's key (%s), but a row of a cdc table or a running"
                + " aggregate can become only one row. Join on a unique key, or reduce the Hive"
                + " table to one row for each in a subquery.",
            probe.table,
            probe.key.stream()
                .map(part -> String.valueOf(key.get(probe.key.indexOf(part), part.dataType())))
                .collect(Collectors.joining(", "))));
  }
}
