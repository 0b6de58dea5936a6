package dev.sluice.sandbox;

import java.util.List;
import java.util.Map;

record SandboxOptions(
    int brokers,
    Map<String, String> kafkaPasswords,
    Map<String, String> kafkaSettings,
    Map<String, String> hbaseSettings,
    String kafkaJars,
    List<String> jvmOptions,
    Tuning tuning) {}
