<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.daybreak</groupId>
    <artifactId>daybreak-verification</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>daybreak-lint</artifactId>
  <description>Runs Error Prone and NullAway over the sources of every module at once.</description>

  <properties>
    <repository>${project.basedir}/../..</repository>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>lint</id>
            <configuration>
              <skipMain>false</skipMain>
              <compileSourceRoots>
                <root>${repository}/engine/sql/src/main/java</root>
                <root>${repository}/engine/core/src/main/java</root>
                <root>${repository}/engine/spark/src/main/java</root>
                <root>${repository}/dqc/src/main/java</root>
                <root>${repository}/scheduler/project/src/main/java</root>
                <root>${repository}/scheduler/core/src/main/java</root>
                <root>${repository}/scheduler/app/src/main/java</root>
                <root>${repository}/benchmarks/src/main/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
          <execution>
            <id>lint-tests</id>
            <configuration>
              <skip>false</skip>
              <compileSourceRoots>
                <root>${repository}/engine/sql/src/test/java</root>
                <root>${repository}/engine/core/src/test/java</root>
                <root>${repository}/engine/spark/src/test/java</root>
                <root>${repository}/dqc/src/test/java</root>
                <root>${repository}/scheduler/project/src/test/java</root>
                <root>${repository}/scheduler/core/src/test/java</root>
                <root>${repository}/scheduler/app/src/test/java</root>
                <root>${repository}/release/src/test/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The compiled tests are a by-product. The suite runs the tests. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
