pluginManagement {
    repositories {
        mavenCentral()
        mavenLocal()
    }
}

rootProject.name = "app"
