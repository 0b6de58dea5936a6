package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import dev.sluice.formats.NumberText;
import org.jspecify.annotations.Nullable;

/**
 * Hands out one parser again and again, since making one costs as much as reading a small message.
 * For one thread, and one text at a time.
 */
public final class Parsers {
  static final int MAX_DEPTH = 200;
  static final Factory FACTORY = new Factory();

  /** A parser remembers every name it meets, so it is replaced after reading this much. */
  private static final long LIFETIME_BYTES = 4 << 20;

  private @Nullable SpanParser parser;
  private long bytesRead;

  public SpanParser open(byte[] json, int from, int to) {
    if (parser == null || bytesRead > LIFETIME_BYTES) {
      parser = FACTORY.spanParser();
      bytesRead = 0;
    }
    bytesRead += to - from;
    parser.restart(json, from, to);
    return parser;
  }

  static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1L;

    private Factory() {
      super(
          new JsonFactoryBuilder()
              .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxNestingDepth(MAX_DEPTH)
                      .maxNumberLength(NumberText.MAX_LENGTH)
                      .build()));
    }

    SpanParser spanParser() {
      return new SpanParser(
          _createContext(ContentReference.redacted(), true),
          _parserFeatures,
          _byteSymbolCanonicalizer.makeChild(_factoryFeatures));
    }
  }
}
