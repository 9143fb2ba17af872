<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bellman</groupId>
    <artifactId>bellman-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bellman-benchmarks</artifactId>

  <name>Bellman benchmarks</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>

    <!-- Settings of -Pbenchmark. Empty means every model, every part, no Python peers and no baseline. -->
    <models/>
    <parts/>
    <python/>
    <baseline/>
    <questions/>
    <sizes>small,large</sizes>
    <solves.skip>false</solves.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bellman</groupId>
      <artifactId>bellman-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>edu.brown.cs.burlap</groupId>
      <artifactId>burlap</artifactId>
      <version>3.0.1</version>
      <!-- Its value iteration needs none of its old libraries. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Only makes the reactor build the processor first; an outside project leaves it out. -->
    <dependency>
      <groupId>dev.bellman</groupId>
      <artifactId>bellman-processor</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>

    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.truth</groupId>
      <artifactId>truth</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.bellman</groupId>
              <artifactId>bellman-processor</artifactId>
              <version>${project.version}</version>
            </path>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>${solves.skip}</skip>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <inheritIo>true</inheritIo>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.bellman.benchmarks.harness.Main</argument>
                    <argument>--models=${models}</argument>
                    <argument>--parts=${parts}</argument>
                    <argument>--python=${python}</argument>
                    <argument>--baseline=${baseline}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Beside -Pbenchmark: times every question, in place of the discounted solve alone. -->
    <profile>
      <id>questions</id>
      <properties>
        <solves.skip>true</solves.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>questions</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <inheritIo>true</inheritIo>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.bellman.benchmarks.harness.QuestionBenchmark</argument>
                    <argument>--models=${models}</argument>
                    <argument>--sizes=${sizes}</argument>
                    <argument>--questions=${questions}</argument>
                    <argument>--python=${python}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Beside -Pbenchmark: runs one class of the harness, which -Danalysis names with its arguments. -->
    <profile>
      <id>analysis</id>
      <activation>
        <property>
          <name>analysis</name>
        </property>
      </activation>
      <properties>
        <solves.skip>true</solves.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>analysis</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <inheritIo>true</inheritIo>
                  <commandlineArgs>-classpath %classpath dev.bellman.benchmarks.harness.${analysis}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
