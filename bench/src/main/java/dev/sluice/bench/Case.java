package dev.sluice.bench;

/** A row of docs/compatibility.md. The quick ones run with every change. */
record Case(String name, boolean isQuick, Check check) {
  /** Throws unless all is as the row says. */
  interface Check {
    void run(Stage stage) throws Exception;
  }

  static Case quick(String name, Check check) {
    return new Case(name, true, check);
  }

  static Case onRequest(String name, Check check) {
    return new Case(name, false, check);
  }
}
