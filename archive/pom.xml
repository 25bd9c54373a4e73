<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.indexfit</groupId>
    <artifactId>indexfit-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>indexfit-archive</artifactId>
  <packaging>pom</packaging>
  <description>The command line as a zip and a tar.gz. Built only by -Prelease.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.indexfit</groupId>
      <artifactId>indexfit-cli</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <build>
    <finalName>indexfit-${project.version}</finalName>
    <plugins>
      <!-- Lists the libraries, and fails on a licence that is not named here. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <configuration>
          <outputDirectory>${project.build.directory}</outputDirectory>
          <excludedScopes>test</excludedScopes>
          <excludedGroups>io.github.indexfit</excludedGroups>
          <acceptPomPackaging>true</acceptPomPackaging>
          <force>true</force>
          <failOnMissing>true</failOnMissing>
          <failOnBlacklist>true</failOnBlacklist>
          <includedLicenses>Apache-2.0|MIT|BSD-2-Clause|Eclipse Distribution License - v 1.0|Unicode-3.0</includedLicenses>
          <licenseMerges>
            <licenseMerge>Apache-2.0|Apache 2|Apache 2.0|Apache License 2.0|Apache License V2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
            <licenseMerge>MIT|MIT License|The MIT License</licenseMerge>
            <licenseMerge>BSD-2-Clause|BSD 2-Clause|The BSD 2-Clause License</licenseMerge>
          </licenseMerges>
        </configuration>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <configuration>
          <descriptors>
            <descriptor>assembly.xml</descriptor>
          </descriptors>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
