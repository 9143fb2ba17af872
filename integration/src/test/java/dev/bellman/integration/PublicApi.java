package dev.bellman.integration;

import dev.bellman.Mdp;
import dev.bellman.simulation.Environment;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runtime's public API as lines of text. Run it on a release's jar to make the signature file.
 * A line says what a type {@code has}, what it {@code is}, or what it {@code needs} from users who
 * implement or apply it.
 */
final class PublicApi {
  /** The two classes named are internal in Kotlin, which the JVM sees as public. */
  private static final Pattern EXPORTED =
      Pattern.compile(
          "dev/bellman/(?!impl/|internal/|spi/|RecordedOutcomes|RuleTable)[^-]*\\.class");

  private PublicApi() {}

  public static void main(String[] args) throws Exception {
    lines().forEach(System.out::println);
  }

  static SortedSet<String> lines() throws Exception {
    Path location = Path.of(Mdp.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    if (Files.isDirectory(location)) {
      return linesUnder(location);
    }
    try (FileSystem jar = FileSystems.newFileSystem(location)) {
      return linesUnder(jar.getPath("/"));
    }
  }

  private static SortedSet<String> linesUnder(Path root) throws Exception {
    List<String> files;
    try (Stream<Path> paths = Files.walk(root)) {
      files = paths.map(path -> root.relativize(path).toString().replace('\\', '/')).toList();
    }
    SortedSet<String> lines = new TreeSet<>();
    for (String file : files.stream().filter(EXPORTED.asMatchPredicate()).toList()) {
      String name = file.substring(0, file.length() - ".class".length()).replace('/', '.');
      Class<?> type = Class.forName(name, false, PublicApi.class.getClassLoader());
      if (isVisible(type)) {
        facts(type).map(fact -> shortened(name + " " + fact)).forEach(lines::add);
      }
    }
    return lines;
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && type.getCanonicalName() != null
        && !type.isSynthetic()
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static Stream<String> facts(Class<?> type) {
    List<Method> methods = Arrays.stream(type.getMethods()).filter(PublicApi::isOwn).toList();
    boolean usersFillIn =
        type.isAnnotation()
            || type.isAnnotationPresent(FunctionalInterface.class)
            || type == Environment.class;
    return Stream.of(
            Stream.of("is public"),
            supertypes(type)
                .filter(parent -> parent != Object.class)
                .map(parent -> "is " + parent.getTypeName()),
            Arrays.stream(type.getFields())
                .filter(PublicApi::isOwn)
                .map(
                    field ->
                        "has " + field.getName() + ": " + field.getGenericType().getTypeName()),
            Arrays.stream(type.getConstructors())
                .filter(PublicApi::isOwn)
                .map(constructor -> "has new" + parameters(constructor)),
            methods.stream().map(method -> "has " + signature(method)),
            methods.stream()
                .filter(method -> usersFillIn && Modifier.isAbstract(method.getModifiers()))
                .filter(method -> method.getDefaultValue() == null)
                .map(method -> "needs " + method.getName()))
        .flatMap(facts -> facts);
  }

  /** Inherited ones too, so that a new type in between is no break. */
  private static Stream<Type> supertypes(Class<?> type) {
    Stream<Type> direct =
        Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()),
            Arrays.stream(type.getGenericInterfaces()));
    return Stream.concat(
        direct, Arrays.stream(type.getInterfaces()).flatMap(PublicApi::supertypes));
  }

  /** Leaves out what Object gives every type, and Kotlin's internal members, which hold a $. */
  private static boolean isOwn(Member member) {
    return member.getDeclaringClass().getName().startsWith("dev.bellman.")
        && !member.isSynthetic()
        && !(member instanceof Method
            && member.getName().matches("toString|equals|hashCode|.*\\$.*"));
  }

  private static String signature(Method method) {
    return (Modifier.isStatic(method.getModifiers()) ? "static " : "")
        + method.getName()
        + parameters(method)
        + ": "
        + method.getGenericReturnType().getTypeName();
  }

  private static String parameters(Executable executable) {
    return Arrays.stream(executable.getGenericParameterTypes())
        .map(Type::getTypeName)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String shortened(String line) {
    return line.replaceAll("dev\\.bellman\\.|\\b(java|kotlin)(\\.[a-z]+)*\\.", "");
  }
}
