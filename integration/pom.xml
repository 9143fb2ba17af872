<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bellman</groupId>
    <artifactId>bellman-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bellman-integration</artifactId>

  <name>Bellman in outside builds</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <installed.repository>${project.build.directory}/installed</installed.repository>
    <gradle>gradle</gradle>
    <skipped.tests>slow</skipped.tests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bellman</groupId>
      <artifactId>bellman-processor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bellman</groupId>
      <artifactId>bellman-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bellman</groupId>
      <artifactId>dev.bellman.gradle.plugin</artifactId>
      <version>${project.version}</version>
    </dependency>

    <dependency>
      <groupId>dev.bellman</groupId>
      <artifactId>bellman-examples-java</artifactId>
      <version>${project.version}</version>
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
    <dependency>
      <groupId>com.guardsquare</groupId>
      <artifactId>proguard-base</artifactId>
      <version>7.8.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <!-- Installs this build's jars under target/, never in the user's own repository. -->
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.10.1</version>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
            </goals>
            <configuration>
              <localRepositoryPath>${installed.repository}</localRepositoryPath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>${surefire.version}</version>
        <configuration>
          <excludedGroups>${skipped.tests}</excludedGroups>
          <systemPropertyVariables>
            <bellman.version>${project.version}</bellman.version>
            <installed.repository>${installed.repository}</installed.repository>
            <users.repository>${settings.localRepository}</users.repository>
            <users.settings>${session.request.userSettingsFile.path}</users.settings>
            <maven.home>${maven.home}</maven.home>
            <gradle>${gradle}</gradle>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
              <include>projects/**/*.java</include>
              <include>benchmarks/*.java</include>
            </includes>
          </java>
          <kotlin>
            <includes>
              <include>projects/**/*.kt</include>
              <include>projects/**/*.kts</include>
            </includes>
          </kotlin>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn verify -Pgradle: also the slow builds. It needs gradle on the PATH, or -Dgradle=/path/to/gradle. -->
    <profile>
      <id>gradle</id>
      <properties>
        <skipped.tests/>
      </properties>
    </profile>
  </profiles>
</project>
