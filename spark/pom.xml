<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.indexfit</groupId>
    <artifactId>indexfit-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>indexfit-spark</artifactId>
  <description>The estimators on Apache Spark: a spark.ml stage, and a job for spark-submit.</description>

  <properties>
    <!-- Scala's bytecode names classes and annotations that javac cannot find or does not need. -->
    <javac.lint>-Xlint:all,-processing,-serial,-classfile,-path</javac.lint>
  </properties>

  <dependencies>
    <!-- First, so that Spark's own versions of shared libraries win. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <!-- Left to itself, Maven picks an older Scala library than Spark needs. -->
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>2.13.18</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.indexfit</groupId>
      <artifactId>indexfit-core</artifactId>
    </dependency>
    <!-- Spark reads the tables. The Parquet reader of io brings stand-ins for Hadoop's classes, which crash Spark. -->
    <dependency>
      <groupId>io.github.indexfit</groupId>
      <artifactId>indexfit-io</artifactId>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
      <version>2.0.1</version>
    </dependency>
    <!-- Only the job needs the command line's options and summary. -->
    <dependency>
      <groupId>io.github.indexfit</groupId>
      <artifactId>indexfit-cli</artifactId>
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>io.github.indexfit</groupId>
          <artifactId>indexfit-io</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.github.indexfit</groupId>
          <artifactId>indexfit-lab</artifactId>
        </exclusion>
        <!-- Logging is Spark's. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>@src/test/jvm.options -Xmx2g @{argLine}</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <!-- Short runs of Spark spend more time in the optimising compiler than it saves them. -->
              <argLine>@src/test/jvm.options -Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dindexfit.kernels=scalar @{argLine}</argLine>
              <excludedGroups>cluster</excludedGroups>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/indexfit-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.github.indexfit.spark.internal.job.FitJob</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the test with executor JVMs. A JVM holds one Spark context at a time, so it runs in one of its own. -->
    <profile>
      <id>cluster</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>cluster</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>cluster</groups>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
