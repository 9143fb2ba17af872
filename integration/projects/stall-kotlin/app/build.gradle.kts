plugins {
    kotlin("jvm")
    id("com.google.devtools.ksp")
    id("dev.bellman") version "0.1.0-SNAPSHOT"
}

dependencies {
    implementation(project(":prices"))
}

bellman {
    shipRuntime = false
}
