/** Markov decision processes with certified values. */
@SuppressWarnings("module") // The formats module is compiled after this one.
module dev.bellman {
  requires static jdk.compiler;
  requires static kotlin.stdlib;
  requires static org.jspecify;

  exports dev.bellman;
  exports dev.bellman.analysis;
  exports dev.bellman.annotation;
  exports dev.bellman.export;
  exports dev.bellman.learning;
  exports dev.bellman.pomdp;
  exports dev.bellman.simulation;
  exports dev.bellman.spi;
  exports dev.bellman.store;
  exports dev.bellman.impl.model to
      dev.bellman.formats;
  exports dev.bellman.impl.text to
      dev.bellman.formats;
}
