package dev.sluice.formats.cdc;

import dev.sluice.formats.json.Members;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;

/** Consumes the value of one member of an envelope. */
interface Step {
  Step SKIP = SpanParser::skipChildren;

  void read(SpanParser parser) throws IOException;

  /** Takes each member's step, to the end of the current object. */
  static void readAll(Members<Step> members, SpanParser parser) throws IOException {
    for (Step step = members.next(parser); step != null; step = members.next(parser)) {
      step.read(parser);
    }
  }
}
