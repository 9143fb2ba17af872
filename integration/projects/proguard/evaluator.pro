-injars examples.jar(**.class)
-libraryjars java.base
-outjars shrunk.jar

-keep class dev.bellman.examples.RetryApp { public static void main(java.lang.String[]); }
-keepclassmembers enum * { public static **[] values(); public static ** valueOf(java.lang.String); }

# The models mention Bellman, but an app that calls only evaluators never reaches them.
-dontwarn dev.bellman.**,org.jspecify.**
