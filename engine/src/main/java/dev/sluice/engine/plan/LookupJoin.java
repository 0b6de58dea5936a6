package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.allOf;
import static dev.sluice.core.catalyst.Expressions.as;
import static dev.sluice.core.catalyst.Expressions.attribute;
import static dev.sluice.core.catalyst.Expressions.nullOf;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.formats.cells.CellColumn;
import dev.sluice.joins.LookupTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.types.DataTypes;

/** Turns one SQL join with an HBase table into a lookup, a filter and a projection. */
final class LookupJoin {
  /** What becomes of the stream's rows. */
  enum Keeps {
    ALL,
    MATCHED,
    UNMATCHED
  }

  private final Context context;
  private final TableSide side;
  private final List<Expression> conditions = new ArrayList<>();
  private final Attribute found = attribute("found", DataTypes.BooleanType).withNullability(false);
  private final Expression key;

  LookupJoin(Context context, TableSide side, Expression condition) {
    this.context = context;
    this.side = side;
    conditions.addAll(Expressions.conjuncts(side.overCells(condition)));
    conditions.addAll(side.filters());
    conditions.removeIf(
        part -> part.equals(Expressions.TRUE) || part.equals(new IsNotNull(side.rowKey())));
    this.key = takeKey();
  }

  static SettingException misuse(HBaseTable table) {
    String name = table.conf().name();
    return new SettingException(
        "sql",
        String.format(
            "The HBase table '%s' can only be looked up by its key, since anything else would scan it in every batch. Write: FROM <stream> [LEFT] JOIN %s ON %s.rowkey = <expression>.",
            name, name, name));
  }

  /** {@code wanted} are those of the table side's output that the plan above reads. */
  Flow apply(Flow stream, Keeps keeps, List<Attribute> wanted) {
    boolean cellsSuffice =
        keeps == Keeps.ALL
            && wanted.stream()
                .map(side::overCells)
                .allMatch(value -> side.cells().contains(value) && !value.equals(side.rowKey()));
    List<Expression> read = new ArrayList<>(conditions);
    wanted.forEach(column -> read.add(side.overCells(column)));
    Flow joined =
        lookUp(
            stream, read, cellsSuffice ? LookupTable.Found.BY_COLUMNS : LookupTable.Found.BY_ROW);

    Expression matches = allOf(Flow.concat(Collections.singletonList(found), conditions));
    if (keeps != Keeps.ALL) {
      joined =
          joined.filter(
              keeps == Keeps.MATCHED
                  ? matches
                  : new Not(new EqualNullSafe(matches, Expressions.TRUE)));
    }
    List<NamedExpression> output = new ArrayList<>(stream.columns());
    for (Attribute column : wanted) {
      Expression value = side.overCells(column);
      boolean nullWhenUnmatched = cellsSuffice && conditions.isEmpty();
      output.add(
          as(
              keeps != Keeps.ALL || nullWhenUnmatched
                  ? value
                  : new If(matches, value, nullOf(value.dataType())),
              column));
    }
    return joined.project(output);
  }

  private Flow lookUp(Flow stream, List<Expression> read, LookupTable.Found meaning) {
    HBaseTable table = side.table();
    List<Attribute> added = new ArrayList<>();
    List<CellColumn> cells = new ArrayList<>();
    added.add(side.rowKey());
    for (int i = 0; i < side.cells().size(); i++) {
      Attribute cell = side.cells().get(i);
      if (i != table.keyOrdinal()
          && read.stream().anyMatch(expression -> expression.references().contains(cell))) {
        added.add(cell);
        cells.add(table.column(i));
      }
    }
    added.add(found);
    return new Lookups(
            context.spark(),
            table.key().codec(),
            new LookupTable(context.destinations().hbase(), table.conf().table(), cells, meaning),
            context.cache(table.conf().name(), Optional.of(table.conf())))
        .append(stream, key, added);
  }

  /** Removes {@code rowkey = <expression>} from the conditions, and returns the expression. */
  private Expression takeKey() {
    for (Expression condition : conditions) {
      if (condition instanceof EqualTo) {
        EqualTo equality = (EqualTo) condition;
        boolean tableFirst = side.isReadBy(equality.left());
        Expression ours = tableFirst ? equality.left() : equality.right();
        Expression theirs = tableFirst ? equality.right() : equality.left();
        if (ours.equals(side.rowKey()) && !side.isReadBy(theirs)) {
          conditions.remove(condition);
          return theirs;
        }
        if (ours instanceof Cast && ((Cast) ours).child().equals(side.rowKey())) {
          String type = side.rowKey().dataType().simpleString();
          throw new SettingException(
              "sql",
              String.format(
                  "The row key of '%s' is %s, but it is compared with %s, whose bytes differ. Cast the other side to %s, or declare the row key's true type.",
                  side.table().conf().name(), type, theirs.dataType().simpleString(), type));
        }
      }
    }
    throw misuse(side.table());
  }
}
