<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.indexfit</groupId>
    <artifactId>indexfit-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>indexfit-kernels</artifactId>
  <description>The hot loops, vector and scalar. Internal.</description>

  <properties>
    <!-- JDK 17 cannot silence the incubator warning alone. -->
    <javac.lint>-Xlint:none,unchecked,rawtypes,deprecation,cast,fallthrough,static</javac.lint>
    <!-- Test the widest vectors that the processor has, as the launcher runs them. -->
    <argLine>-XX:+IgnoreUnrecognizedVMOptions -XX:-PrintWarnings -XX:UseAVX=3</argLine>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- A "requires" clause would spread the incubator warning to every module that depends on this one. -->
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>--add-reads=io.github.indexfit.kernels=jdk.incubator.vector</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
