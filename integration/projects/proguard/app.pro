-injars examples.jar(!META-INF/**)
-injars bellman-runtime.jar(!META-INF/**,!module-info.class)
-injars bellman-formats.jar(!META-INF/**,!module-info.class)
-injars fastcsv.jar(!META-INF/**,!module-info.class)
-libraryjars java.base
-outjars shrunk.jar

-keep class dev.bellman.examples.Demo { public static void main(java.lang.String[]); }
-keepclassmembers enum * { public static **[] values(); public static ** valueOf(java.lang.String); }

# Bellman's optional dependencies, which a Java program does not have.
-dontwarn kotlin.**,org.jetbrains.annotations.**,org.jspecify.**

# What bellman-formats needs for workbooks, which the demo does not read.
-dontwarn org.dhatim.**,org.apache.commons.compress.**,javax.xml.**
