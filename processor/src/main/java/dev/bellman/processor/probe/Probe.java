package dev.bellman.processor.probe;

import dev.bellman.BellmanException;
import dev.bellman.Mdp;
import dev.bellman.analysis.PolicyTree;
import dev.bellman.processor.read.ModelDescription;
import dev.bellman.processor.read.Problem;
import dev.bellman.spi.Figures;
import dev.bellman.spi.Inspection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a model, or each of its samples, through the runtime's own checks. */
final class Probe {
  /** The most steps times states of a compiled policy, whose values then take 5 MB of source. */
  private static final int MAX_COMPILED_ENTRIES = 500_000;

  private final ProbeRequest request;
  private final ProbeTarget target;
  private final UserClassLoader loader;
  private final Failures failures;

  private final List<Finding> findings = new ArrayList<>();
  private String unfinished = "";
  private @Nullable Snapshot snapshot;
  private boolean first = true;

  Probe(ProbeRequest request, UserClassLoader loader, Watchdog watchdog) {
    this.request = request;
    this.target = request.target();
    this.loader = loader;
    this.failures = new Failures(request, loader, watchdog);
  }

  ProbeResult run() {
    List<String> samples = target.samples().isEmpty() ? List.of("") : target.samples();
    for (int i = 0; i < samples.size(); i++) {
      run(i, samples.get(i));
    }
    return new ProbeResult(findings, unfinished, snapshot);
  }

  /** Runs what one sample method gives, or with an empty name the static model. */
  private void run(int index, String sample) {
    List<?> subjects;
    try {
      Watch.reset(request.limits().maxOutcomes());
      subjects = subjects(index);
    } catch (Throwable thrown) {
      add(failures.ofThrown(thrown), sample, "");
      return;
    }
    for (int k = 0; k < subjects.size(); k++) {
      ProbeSubject<?, ?> subject = (ProbeSubject<?, ?>) subjects.get(k);
      String position = subjects.size() > 1 ? "[" + k + "]" : "";
      ProbeResult own = attempt(() -> result(subject));
      add(own, sample, position);
      first = false;
      // The faults of a sample that the user wrote would only be repeated.
      if (sample.equals(ModelDescription.MIDDLE)
          || own.findings().stream().allMatch(Finding::isWarning)) {
        subject
            .variants()
            .forEach(each -> add(check(each), sample, position + " with " + each.change()));
      }
    }
  }

  private void add(ProbeResult result, String sample, String position) {
    for (Finding finding : result.findings()) {
      findings.add(sample.isEmpty() ? finding : finding.forSample(sample, position));
    }
    unfinished = unfinished.isEmpty() ? result.unfinished() : unfinished;
    snapshot = result.snapshot();
  }

  private List<?> subjects(int sample) throws Throwable {
    Method entry =
        loader.loadClass(target.generatedClass()).getDeclaredMethod(ProbeRequest.ENTRY, int.class);
    entry.setAccessible(true);
    try {
      return (List<?>) entry.invoke(null, sample);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private ProbeResult check(ProbeSubject.Variant<?, ?> variant) {
    return attempt(
        () -> {
          var unused = variant.model().get();
          return new ProbeResult(List.of(), "", null);
        });
  }

  private ProbeResult attempt(Supplier<ProbeResult> check) {
    Watch.reset(request.limits().maxOutcomes());
    try {
      return check.get();
    } catch (Throwable thrown) {
      return failures.ofThrown(thrown);
    }
  }

  private <S, A> ProbeResult result(ProbeSubject<S, A> subject) {
    Inspection<S, A> model = subject.model().get();
    Mdp<S, A> mdp = model.mdp();
    long entries = (mdp.horizon().orElse(0) + 1L) * mdp.states().size();
    if (target.compilePolicy() && entries > MAX_COMPILED_ENTRIES) {
      return notCompiled(
          String.format(
              Locale.ROOT,
              "it would have %,d entries, and the limit is %,d",
              entries,
              MAX_COMPILED_ENTRIES));
    }
    Figures figures = null;
    Optional<PolicyTree<S, A>> tree = Optional.empty();
    try {
      if (target.compilePolicy()) {
        tree = model.tree();
        figures = tree.isPresent() ? model.figures(tree.get()) : model.figures();
      }
    } catch (BellmanException e) {
      return notCompiled(String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException e) {
      return ProbeResult.failed(
          List.of(
              Finding.of("", Problem.POLICY_TREE, target.name(), String.valueOf(e.getMessage()))));
    }
    SeenTree seen =
        tree.map(fitted -> new TreeReader<>(model).read(fitted, canCallFeatures(subject)))
            .orElse(null);
    List<Finding> warnings = new ArrayList<>();
    if (first && target.mustPay() && mdp.actions().size() > 1 && !model.paysAnything()) {
      warnings.add(Finding.of("", Problem.NO_REWARD, target.name()));
    }
    if (first && !request.reportFile().isEmpty()) {
      warnings.addAll(CompileTimeReport.write(request, model));
    }
    return new ProbeResult(
        warnings, "", target.samples().isEmpty() ? snapshot(subject, model, figures, seen) : null);
  }

  private <S, A> Snapshot snapshot(
      ProbeSubject<S, A> subject,
      Inspection<S, A> model,
      @Nullable Figures figures,
      @Nullable SeenTree tree) {
    Mdp<S, A> mdp = model.mdp();
    List<List<Inspection.Pair>> tables = Inspection.tablesOf(mdp, Snapshot.MAX_LISTED_TRANSITIONS);
    if (tables.isEmpty() && figures == null) {
      return new Snapshot(
          model.fingerprint(), tables, null, null, SeenValues.NONE, SeenValues.NONE);
    }
    return new Snapshot(
        model.fingerprint(),
        tables,
        figures,
        tree,
        ValueDigits.of(mdp.states(), subject.stateDigits(), target.packageName()),
        ValueDigits.of(mdp.actions(), subject.actionDigits(), target.packageName()));
  }

  private boolean canCallFeatures(ProbeSubject<?, ?> subject) {
    return subject.featureOwners().stream().allMatch(loader::startsWithoutRuntime);
  }

  private ProbeResult notCompiled(String reason) {
    return ProbeResult.failed(
        List.of(Finding.of("", Problem.COMPILED_POLICY, target.name(), reason)));
  }
}
