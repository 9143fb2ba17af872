-injars examples.jar(!META-INF/**)
-injars bellman-runtime.jar(!META-INF/**,!module-info.class)
-injars bellman-formats.jar(!META-INF/**,!module-info.class)
-injars fastcsv.jar(!META-INF/**,!module-info.class)
-injars fastexcel-reader.jar(!META-INF/**,!module-info.class)
-libraryjars java.base
-outjars shrunk.jar

-keep class dev.bellman.examples.Demo { public static void main(java.lang.String[]); }
-keepclassmembers enum * { public static **[] values(); public static ** valueOf(java.lang.String); }

# Bellman's optional dependencies, which a Java program does not have.
-dontwarn kotlin.**,org.jetbrains.annotations.**,org.jspecify.**

# What the workbook reader needs to open one. The demo only asks it whether a file is one.
-dontwarn org.apache.commons.**,com.fasterxml.**,javax.xml.**
