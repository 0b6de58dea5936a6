package dev.sluice.conf;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A kind of value: how to read it, and how the reference and the JSON Schema describe it. */
final class Type<T> {
  /** A way to write a value. */
  enum Shape {
    TEXT,
    NUMBER,
    TEXT_LIST,
    /** An object with keys of the user's choice. */
    MAP,
    SECTION,
    SECTION_LIST
  }

  final String label;
  final List<Shape> shapes;

  /** The only texts allowed, or none if any is. */
  final List<String> words;

  /** The sections that an object may be. */
  final List<Section> sections;

  private final BiFunction<Node, Reading, T> reader;

  private Type(
      String label,
      List<Shape> shapes,
      List<String> words,
      List<Section> sections,
      BiFunction<Node, Reading, T> reader) {
    this.label = label;
    this.shapes = shapes;
    this.words = words;
    this.sections = sections;
    this.reader = reader;
  }

  /** The reader refuses a value with an {@link IllegalArgumentException} that gives the reason. */
  static <T> Type<T> of(String label, BiFunction<Node, Reading, T> reader, Shape... shapes) {
    return new Type<>(
        label, Arrays.asList(shapes), Collections.emptyList(), Collections.emptyList(), reader);
  }

  Type<T> withWords(List<String> allowed) {
    return new Type<>(label, shapes, allowed, sections, reader);
  }

  Type<T> withSections(Section... allowed) {
    return new Type<>(label, shapes, words, Arrays.asList(allowed), reader);
  }

  <R> Type<R> map(String newLabel, Function<T, R> convert) {
    return then(newLabel, (value, reading) -> convert.apply(value));
  }

  <R> Type<R> then(String newLabel, BiFunction<T, Reading, R> convert) {
    return new Type<>(
        newLabel,
        shapes,
        words,
        sections,
        (node, reading) -> convert.apply(read(node, reading), reading));
  }

  T read(Node node, Reading reading) {
    return reader.apply(node, reading);
  }

  /** As {@link #read}, but a refusal ends with the other way to write the value. */
  T readOr(Node node, Reading reading, String otherWay) {
    try {
      return read(node, reading);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Messages.sentence(String.valueOf(e.getMessage())) + " " + otherWay, e);
    }
  }

  boolean isSection() {
    return shapes.equals(Collections.singletonList(Shape.SECTION));
  }
}
