pluginManagement {
    repositories {
        mavenCentral()
        mavenLocal()
    }
}

dependencyResolutionManagement {
    repositories {
        mavenCentral()
        mavenLocal()
    }
}

buildCache {
    local.directory = rootDir.resolveSibling("build-cache")
}

rootProject.name = "stall"

include("prices", "app")
