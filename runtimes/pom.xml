<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: each program keeps its own library versions, not Sluice's. -->
  <groupId>dev.sluice</groupId>
  <artifactId>sluice-runtimes</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Class paths of the programs that run in JVMs of their own.</description>

  <modules>
    <module>kafka</module>
    <module>hbase</module>
    <module>spark</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <spark.version>3.5.10</spark.version>
    <!-- The Hadoop that these programs were released with cannot find the current user on Java 25. -->
    <hadoop.version>3.5.0</hadoop.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/${project.artifactId}.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Lets "mvn spotless:apply" pass through these modules, which have no sources. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.12.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>bench</id>
      <modules>
        <module>flink</module>
        <module>structured-streaming</module>
      </modules>
    </profile>
  </profiles>
</project>
