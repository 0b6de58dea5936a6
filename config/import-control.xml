<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- What each module may import of Sluice, Spark, Kafka and HBase. -->
<import-control pkg="dev.sluice" strategyOnMismatch="allowed">
  <disallow pkg="dev.sluice"/>
  <disallow pkg="org.apache.spark"/>
  <disallow pkg="scala"/>
  <disallow pkg="org.apache.kafka"/>
  <disallow pkg="org.apache.hadoop.hbase"/>
  <disallow pkg="org.json4s"/>

  <subpackage name="conf">
    <allow pkg="dev.sluice.conf"/>
  </subpackage>
  <subpackage name="clients">
    <allow pkg="dev\.sluice\.(conf|clients)" regex="true"/>
    <allow pkg="org\.apache\.(kafka|hadoop\.hbase)" regex="true"/>
  </subpackage>
  <subpackage name="offsets">
    <allow pkg="dev\.sluice\.(conf|clients|offsets)" regex="true"/>
    <allow pkg="org\.apache\.(kafka|hadoop\.hbase)" regex="true"/>
  </subpackage>
  <subpackage name="core">
    <allow pkg="dev\.sluice\.(conf|core)" regex="true"/>
    <allow pkg="(org\.apache\.spark|scala)" regex="true"/>
  </subpackage>
  <subpackage name="formats">
    <allow pkg="dev\.sluice\.(conf|core|formats)" regex="true"/>
    <allow pkg="org.apache.spark"/>
  </subpackage>
  <subpackage name="state">
    <allow pkg="dev\.sluice\.(conf|core|state)" regex="true"/>
    <allow pkg="(org\.apache\.spark|scala)" regex="true"/>
  </subpackage>
  <subpackage name="joins">
    <allow pkg="dev\.sluice\.(conf|core|clients|formats|state|joins)" regex="true"/>
    <allow pkg="(org\.apache\.(spark|hadoop\.hbase)|scala)" regex="true"/>
  </subpackage>
  <subpackage name="sinks">
    <allow pkg="dev\.sluice\.(conf|core|clients|formats|sinks)" regex="true"/>
    <allow pkg="org\.apache\.(spark|kafka|hadoop\.hbase)" regex="true"/>
  </subpackage>
  <subpackage name="udf">
    <allow pkg="dev\.sluice\.(conf|core|udf)" regex="true"/>
    <allow pkg="(org\.apache\.spark|scala)" regex="true"/>
  </subpackage>
  <subpackage name="engine">
    <allow pkg="dev\.sluice\.(conf|core|clients|offsets|formats|state|joins|sinks|udf|engine)" regex="true"/>
    <allow pkg="(org\.apache\.(spark|kafka|hadoop\.hbase)|scala)" regex="true"/>
  </subpackage>
  <subpackage name="cli">
    <allow pkg="dev\.sluice\.(conf|offsets|engine|cli)" regex="true"/>
  </subpackage>
  <subpackage name="sandbox">
    <allow pkg="dev.sluice.sandbox"/>
    <allow pkg="org\.apache\.(kafka|hadoop\.hbase)" regex="true"/>
  </subpackage>
  <subpackage name="bench">
    <allow pkg="dev\.sluice\.(sandbox|bench)" regex="true"/>
    <allow pkg="(org\.apache\.(spark|kafka|hadoop\.hbase)|scala)" regex="true"/>
    <subpackage name="decode">
      <allow pkg="dev\.sluice\.(conf|core|formats)" regex="true"/>
    </subpackage>
    <subpackage name="functions">
      <allow pkg="dev\.sluice\.(conf|udf)" regex="true"/>
    </subpackage>
  </subpackage>
</import-control>
