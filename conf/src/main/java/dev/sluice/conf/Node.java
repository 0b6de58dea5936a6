package dev.sluice.conf;

import java.util.Collections;
import java.util.List;

/** A value as the user wrote it, whatever the file's syntax. Repeated keys are kept. */
final class Node {
  enum Kind {
    OBJECT,
    LIST,
    /** A string, a number or a boolean. */
    SCALAR,
    NULL
  }

  /** One key of an object, and its value. */
  static final class Member {
    final String key;
    final Place place;
    final Node value;

    Member(String key, Place place, Node value) {
      this.key = key;
      this.place = place;
      this.value = value;
    }
  }

  final Kind kind;
  final Place place;
  final int lastLine;
  final String text;
  final List<Node> items;
  final List<Member> members;

  private Node(
      Kind kind, Place place, int lastLine, String text, List<Node> items, List<Member> members) {
    this.kind = kind;
    this.place = place;
    this.lastLine = lastLine;
    this.text = text;
    this.items = items;
    this.members = members;
  }

  static Node object(Place place, List<Member> members) {
    return new Node(Kind.OBJECT, place, place.line(), "", Collections.emptyList(), members);
  }

  static Node list(Place place, List<Node> items) {
    return new Node(Kind.LIST, place, place.line(), "", items, Collections.emptyList());
  }

  static Node scalar(Place place, int lastLine, String text) {
    return new Node(
        Kind.SCALAR, place, lastLine, text, Collections.emptyList(), Collections.emptyList());
  }

  static Node nothing(Place place) {
    return new Node(
        Kind.NULL, place, place.line(), "", Collections.emptyList(), Collections.emptyList());
  }
}
