package dev.sluice.cli;

import dev.sluice.sandbox.Sandbox;

/** A second sandbox for the tests to share, with SASL, an authorizer and HBase's access control. */
final class SecureSandbox {
  static final String USER = "reader";
  static final String PASSWORD = "a-test-password";

  private static final Sandbox SHARED =
      Sandbox.builder().kafkaUser(USER, PASSWORD).hbaseAccessControl().start();

  private SecureSandbox() {}

  static Sandbox shared() {
    return SHARED;
  }
}
