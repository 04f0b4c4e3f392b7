<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.daybreak</groupId>
    <artifactId>daybreak-verification</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>daybreak-suite</artifactId>
  <description>Runs the tests of every module in one JVM.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skip>false</skip>
          <dependenciesToScan>
            <dependency>dev.daybreak:*:test-jar</dependency>
          </dependenciesToScan>
          <!-- The application's tests name files in their own module. The others name only files under ../.. -->
          <workingDirectory>${project.basedir}/../../scheduler/app</workingDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
