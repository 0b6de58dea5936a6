package dev.sluice.formats.avro;

import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;

/**
 * One instruction of a decoding program. Steps are plain data run by one loop, so that the common
 * types cost a switch and no virtual call.
 */
final class Step {
  enum Op {
    SKIP_NUMBER,
    SKIP_BYTES,
    SKIP_FIXED,
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    /** Runs the children in order. */
    SEQUENCE,
    /** Runs the child that the input names. */
    UNION,
    /** Nulls the step's places, and reads nothing. */
    NULL,
    ACTION
  }

  /** Reads one value of a rarer type into a row. */
  interface Action {
    void read(AvroInput in, InternalRow row);
  }

  /** For steps that only skip, or that keep what they read in rows of their own. */
  static final InternalRow NO_ROW = new GenericInternalRow(0);

  private static final Step[] NO_CHILDREN = {};
  private static final Action NO_ACTION = (in, row) -> {};
  private static final int REQUIRED = -1;

  private final Op op;
  private final Target target;
  private final int place;
  private final int size;
  private final int nullBranch;
  private final Step[] children;
  private final Action action;

  private Step(Op op, Target target, int size, int nullBranch, Step[] children, Action action) {
    this.op = op;
    this.target = target;
    this.place = target.from;
    this.size = size;
    this.nullBranch = nullBranch;
    this.children = children;
    this.action = action;
  }

  static Step of(Op op, Target target) {
    return of(op, target, NO_CHILDREN);
  }

  /** Keeps the array, so that a recursive type can fill it afterwards. */
  static Step of(Op op, Target target, Step... children) {
    return new Step(op, target, 0, REQUIRED, children, NO_ACTION);
  }

  static Step action(Target target, Action action) {
    return new Step(Op.ACTION, target, 0, REQUIRED, NO_CHILDREN, action);
  }

  static Step skipFixed(Target target, int size) {
    return new Step(Op.SKIP_FIXED, target, size, REQUIRED, NO_CHILDREN, NO_ACTION);
  }

  /** Makes a bad record of any message that reaches it. */
  static Step failure(Target target, String reason) {
    return action(
        target,
        (in, row) -> {
          throw new Misfit(reason);
        });
  }

  /** A union of null and one other type, which is most unions, becomes a single step. */
  static Step union(Target target, Step[] branches) {
    if (branches.length == 2 && (branches[0].op == Op.NULL) != (branches[1].op == Op.NULL)) {
      int nullBranch = branches[0].op == Op.NULL ? 0 : 1;
      Step value = branches[1 - nullBranch];
      return new Step(value.op, target, value.size, nullBranch, value.children, value.action);
    }
    return of(Op.UNION, target, branches);
  }

  /** The wrong schema can decode without an error, but seldom to the very end. */
  static void runToEnd(Step[] steps, AvroInput in, InternalRow row) {
    run(steps, in, row);
    if (in.remaining() > 0) {
      throw new BadRecordException(
          in.remaining() + " bytes are left after the Avro value, so another schema wrote it");
    }
  }

  static void run(Step[] steps, AvroInput in, InternalRow row) {
    in.enter();
    for (Step step : steps) {
      try {
        if (step.nullBranch != REQUIRED && in.readChoice(2) == step.nullBranch) {
          step.clear(row);
        } else {
          step.read(in, row);
        }
      } catch (Misfit e) {
        String where = step.target.path.isEmpty() ? "value" : "field '" + step.target.path + "'";
        throw new BadRecordException("Cannot read Avro " + where + ": " + e.getMessage());
      }
    }
    in.leave();
  }

  private void read(AvroInput in, InternalRow row) {
    switch (op) {
      case SKIP_NUMBER:
        in.readLong();
        break;
      case SKIP_BYTES:
        in.take(in.readLength());
        break;
      case SKIP_FIXED:
        in.take(size);
        break;
      case BOOLEAN:
        row.setBoolean(place, in.readBoolean());
        break;
      case INT:
        row.setInt(place, in.readInt());
        break;
      case LONG:
        row.setLong(place, in.readLong());
        break;
      case FLOAT:
        row.setFloat(place, in.readFloat());
        break;
      case DOUBLE:
        row.setDouble(place, in.readDouble());
        break;
      case STRING:
        row.update(place, in.readString());
        break;
      case SEQUENCE:
        run(children, in, row);
        break;
      case UNION:
        // A union holds no union, so the branch has no null branch of its own.
        children[in.readChoice(children.length)].read(in, row);
        break;
      case NULL:
        clear(row);
        break;
      case ACTION:
        action.read(in, row);
        break;
    }
  }

  private void clear(InternalRow row) {
    for (int i = place; i < target.to; i++) {
      row.setNullAt(i);
    }
  }
}
