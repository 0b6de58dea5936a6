<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>${project.basedir}/target/sluice-spark-${spark.line}.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${project.basedir}/../bin/sluice</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/src/dist/rocksdb-licenses.txt</source>
      <outputDirectory>licenses/rocksdbjni</outputDirectory>
      <destName>LICENSE</destName>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/common.sh</include>
        <include>config/log4j.properties</include>
        <include>config/log4j2.properties</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>*.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
      </includes>
    </fileSet>
  </fileSets>

  <!-- Each bundled library's own licence and notices. In the bundle, files of one name hide each other. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.sluice:*</exclude>
      </excludes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>*LICENSE*</include>
          <include>*NOTICE*</include>
          <include>META-INF/*LICENSE*</include>
          <include>META-INF/*NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
