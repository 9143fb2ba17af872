plugins {
    id("dev.bellman") version "0.1.0-SNAPSHOT"
}

dependencies {
    implementation(project(":prices"))
}
