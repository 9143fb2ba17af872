-injars target/classes
-injars bellman-runtime.jar(!META-INF/**,!module-info.class)
-libraryjars java.base
-outjars shrunk.jar

-keep class app.Main { public static void main(java.lang.String[]); }
