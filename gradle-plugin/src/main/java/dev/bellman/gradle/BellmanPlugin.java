package dev.bellman.gradle;

import java.util.List;
import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.PluginManager;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.language.jvm.tasks.ProcessResources;

/**
 * Gives every source set Bellman's runtime and processor, and has its Java compile run whenever
 * code that a model can run has changed. That compile also runs the Kotlin models, since neither
 * KSP nor kapt can run code.
 */
public final class BellmanPlugin implements Plugin<Project> {
  private static final String VERSION =
      ResourceBundle.getBundle("dev.bellman.gradle.bellman").getString("version");
  private static final String RUNTIME = "dev.bellman:bellman-runtime:" + VERSION;
  private static final String PROCESSOR = "dev.bellman:bellman-processor:" + VERSION;
  private static final String KSP = "com.google.devtools.ksp";
  private static final String KAPT = "org.jetbrains.kotlin.kapt";

  /** What the processor leaves for javac among KSP's resources, one file for each model. */
  private static final String PENDING_MODELS = "META-INF/bellman/*.pending";

  /** Called by Gradle. */
  public BellmanPlugin() {}

  @Override
  public void apply(Project project) {
    PluginManager plugins = project.getPluginManager();
    plugins.apply(JavaPlugin.class);
    SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
    sourceSets.configureEach(sources -> setUpJava(project, sources));
    // A generated class returns Bellman's types, so a library's users need them too.
    addDependency(project, JavaPlugin.API_CONFIGURATION_NAME, RUNTIME);
    BellmanExtension settings = project.getExtensions().create("bellman", BellmanExtension.class);
    settings.getShipRuntime().convention(true);
    project.afterEvaluate(
        evaluated -> {
          if (!settings.getShipRuntime().get()) {
            leaveRuntimeOut(project, sourceSets.getByName(SourceSet.MAIN_SOURCE_SET_NAME));
          }
        });
    plugins.withPlugin(
        KSP,
        applied -> {
          call(project, "ksp", "arg", "bellman.gradlePlugin", "true");
          sourceSets.configureEach(sources -> setUpKsp(project, sources));
        });
    plugins.withPlugin(
        KAPT,
        applied -> {
          // kapt would switch javac's processors off.
          call(project, "kapt", "setKeepJavacAnnotationProcessors", true);
          sourceSets.configureEach(sources -> setUpKapt(project, sources));
        });
  }

  private static void setUpJava(Project project, SourceSet sources) {
    addDependency(project, sources.getImplementationConfigurationName(), RUNTIME);
    addDependency(project, sources.getAnnotationProcessorConfigurationName(), PROCESSOR);
    TaskProvider<JavaCompile> compileJava = compileJava(project, sources);
    compileJava.configure(
        task -> {
          FileCollection files = project.files((Callable<?>) task::getSource);
          FileCollection classPath = project.files((Callable<?>) task::getClasspath);
          task.getOptions().getCompilerArgumentProviders().add(new ModelInputs(files, classPath));
        });
    project
        .getTasks()
        .register(
            sources.getTaskName("check", "Models"),
            task -> {
              task.setGroup("verification");
              task.setDescription("Runs the models of " + sources.getName() + ", and checks them.");
              task.dependsOn(compileJava);
            });
  }

  private static void leaveRuntimeOut(Project project, SourceSet main) {
    Dependency runtime = project.getDependencies().create(RUNTIME);
    List<String> shipped =
        List.of(main.getImplementationConfigurationName(), main.getApiConfigurationName());
    project
        .getConfigurations()
        .named(shipped::contains)
        .all(configuration -> configuration.getDependencies().remove(runtime));
    addDependency(project, main.getCompileOnlyConfigurationName(), RUNTIME);
    compileJava(project, main)
        .configure(task -> task.getOptions().getCompilerArgs().add("-Abellman.shipRuntime=false"));
  }

  private static void setUpKsp(Project project, SourceSet sources) {
    addDependency(project, configurationOf("ksp", sources), PROCESSOR);
    TaskContainer tasks = project.getTasks();
    TaskProvider<ProcessResources> resources =
        tasks.named(sources.getProcessResourcesTaskName(), ProcessResources.class);
    resources.configure(task -> task.exclude(PENDING_MODELS));
    Provider<?> pending =
        project
            .getLayout()
            .getBuildDirectory()
            .dir("generated/ksp/" + sources.getName() + "/resources");
    TaskProvider<JavaCompile> compileJava = compileJava(project, sources);
    compileJava.configure(
        task -> task.setClasspath(project.files(task.getClasspath(), resources, pending)));
    // So that a build of the Kotlin alone reports a broken model too.
    tasks
        .named(sources.getCompileTaskName("kotlin")::equals)
        .configureEach(compileKotlin -> compileKotlin.finalizedBy(compileJava));
  }

  /** Beside KSP, kapt must not write the same classes again. */
  private static void setUpKapt(Project project, SourceSet sources) {
    Provider<List<Dependency>> processor =
        project.provider(
            () ->
                project.getPluginManager().hasPlugin(KSP)
                    ? List.of()
                    : List.of(project.getDependencies().create(PROCESSOR)));
    project
        .getConfigurations()
        .named(configurationOf("kapt", sources)::equals)
        .configureEach(kapt -> kapt.getDependencies().addAllLater(processor));
  }

  private static TaskProvider<JavaCompile> compileJava(Project project, SourceSet sources) {
    return project.getTasks().named(sources.getCompileJavaTaskName(), JavaCompile.class);
  }

  private static String configurationOf(String tool, SourceSet sources) {
    return SourceSet.isMain(sources) ? tool : sources.getTaskName(tool, null);
  }

  /** Adds to the configuration of that name, whenever some plugin comes to make it. */
  private static void addDependency(Project project, String configuration, String coordinates) {
    project
        .getConfigurations()
        .matching(each -> each.getName().equals(configuration))
        .all(each -> project.getDependencies().add(configuration, coordinates));
  }

  /** The classes of KSP and kapt may belong to another class loader than this plugin's. */
  private static void call(Project project, String extension, String method, Object... arguments) {
    Object target = project.getExtensions().getByName(extension);
    Class<?>[] types =
        Stream.of(arguments)
            .map(argument -> argument instanceof Boolean ? boolean.class : argument.getClass())
            .toArray(Class<?>[]::new);
    try {
      target.getClass().getMethod(method, types).invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new GradleException("Bellman can't set up this version of " + extension, e);
    }
  }
}
