plugins {
    application
    kotlin("jvm") version "2.2.21"
    id("com.google.devtools.ksp") version "2.3.14"
    id("dev.bellman") version "0.1.0-SNAPSHOT"
}

repositories {
    mavenCentral()
    mavenLocal()
}

application {
    mainClass = "app.MainKt"
}

tasks.compileJava {
    options.compilerArgs.add("-Abellman.heap=1024")
}
