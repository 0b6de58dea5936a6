package dev.sluice.engine.plan;

import dev.sluice.conf.HBaseSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.sinks.hbase.HBaseLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Two HBase sinks that change the same cells from one source. Run one after the other, they would
 * lose which of two changes came last, so they must become one sink.
 */
final class RivalSinks {
  private RivalSinks() {}

  static boolean areRivals(HBaseLayout layout, Flow flow, Output other) {
    HBaseLayout theirs = other.hbase().orElse(null);
    return theirs != null
        && theirs.conf().table().equals(layout.conf().table())
        && !Collections.disjoint(other.sources, flow.lineage().sources())
        && (!Collections.disjoint(cells(layout), cells(theirs))
            || deletesRows(layout)
            || deletesRows(theirs));
  }

  /** Returns if one sink can write the rows of both. */
  static void requireAlike(HBaseLayout layout, HBaseLayout theirs) {
    if (layout.shape().isTable()
        || theirs.shape().isTable()
        || !traits(layout).equals(traits(theirs))) {
      throw new SettingException(
          "dest",
          String.format(
              "This sink and the one at line %s change the same cells of '%s' from one source, so the result would depend on where batches are cut. %s, or give each its own columns and \"delete\": \"columns\".",
              theirs.conf().place().line(),
              layout.conf().table(),
              layout.shape().isTable()
                  ? "Write one query, with OR or CASE"
                  : "Give both the same columns, in the same order, and the same settings and grouping"));
    }
  }

  private static List<Object> traits(HBaseLayout layout) {
    HBaseSinkConf conf = layout.conf();
    return Arrays.asList(
        layout.shape().columns().catalogString(),
        Arrays.stream(layout.shape().columns().fieldNames())
            .map(conf::encoding)
            .collect(Collectors.toList()),
        cells(layout),
        layout.keyOrdinal(),
        layout.canDelete(),
        conf.opColumn(),
        conf.nulls(),
        conf.delete(),
        conf.timestamp(),
        layout.isOrderedByTime(),
        conf.ttl(),
        conf.onError().action(),
        conf.onError().deadLetter());
  }

  private static boolean deletesRows(HBaseLayout layout) {
    return layout.canDelete() && layout.conf().delete() == HBaseSinkConf.DeleteScope.ROW;
  }

  private static List<String> cells(HBaseLayout layout) {
    return layout.columns().stream().map(CellColumn::toString).collect(Collectors.toList());
  }
}
