package dev.sluice.conf;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The list in {@code INSERT INTO t (a, b)}, as the sink's {@code columns}. */
final class InsertColumns {
  /** The list's key until the sink is known. No user can type it. */
  static final String KEY = "\0columns";

  private static final String COLUMNS = "columns";

  private InsertColumns() {}

  static Node.Member of(Place place, Stream<String> names) {
    return Node.member(COLUMNS, place, names.map(Names::quote).collect(joining(", ")));
  }

  /** SQL lists an HBase table's row key and operation too, and these are no cells. */
  static Node resolve(Node sink, Section kind, Reading reading) {
    List<Node.Member> members = new ArrayList<>(sink.members);
    members.replaceAll(member ->
        !member.key.equals(KEY)
            ? member
            : kind.equals(HBaseSinkConf.SECTION)
                ? cells(member, sink, reading)
                : member.named(COLUMNS));
    return Node.object(sink.place, members);
  }

  private static Node.Member cells(Node.Member list, Node sink, Reading reading) {
    String key = sink.find(TableConf.ROW_KEY).map(reading::peek).orElse(TableConf.ROW_KEY);
    String operation =
        sink.find(HBaseSinkConf.OP_COLUMN.key).map(reading::peek).orElse(SourceConf.OPERATION);
    List<String> cells =
        reading
            .quietly(() -> Types.COLUMN_NAMES.read(list.value, reading))
            .orElse(new ArrayList<>())
            .stream()
            .filter(name ->
                Stream.of(key, operation).map(Names::unquote).noneMatch(name::equalsIgnoreCase))
            .collect(toList());
    return cells.isEmpty() ? list.named(COLUMNS) : of(list.place, cells.stream());
  }
}
