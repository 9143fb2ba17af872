# R8 reads this file by itself. The service that the jar declares is for javac, and no app uses it.
-dontwarn com.sun.source.util.Plugin,dev.bellman.internal.guard.**
