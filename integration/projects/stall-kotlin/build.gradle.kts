plugins {
    kotlin("jvm") version "2.2.21" apply false
    id("com.google.devtools.ksp") version "2.3.14" apply false
}
