package io.codaprof.internal.agent;

import io.codaprof.internal.BundledLibrary;
import io.codaprof.internal.Privileged;
import io.codaprof.internal.agent.probe.RecentLoaders;
import io.codaprof.internal.filter.CodeSelection;
import io.codaprof.internal.filter.Verdict;
import io.codaprof.internal.meter.OwnWork;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Chooses the classes that are instrumented. Whatever goes wrong, a class still loads. */
public final class ApplicationTransformer implements ClassFileTransformer {
  static final String LIBRARY = "it is in a well-known library; add it to include= to measure it";

  private final CodeSelection selection;
  private final ForeignCode foreign;
  private final AgentMessages remarks;
  private final BlockingCalls calls = new BlockingCalls();
  private final @Nullable TieProbes ties;
  private final RecentLoaders<LoaderContext> contexts = new RecentLoaders<>();

  public ApplicationTransformer(CodeSelection selection, String program, boolean traced) {
    ties = traced ? new TieProbes() : null;
    this.selection = selection;
    this.foreign = new ForeignCode(program);
    this.remarks = new AgentMessages(selection);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null
        || loader instanceof BundledLibrary
        || loader == ClassLoader.getPlatformClassLoader()
        || internalName == null) {
      return null;
    }
    String name = internalName.replace('/', '.');
    if (ForeignCode.isNeverMeasured(name)) {
      // Explaining one of Coda's own classes could need the very class that is loading.
      if (!name.startsWith("io.codaprof.")) {
        remarks.explainClass(
            name, "skipped: by its name it belongs to the JDK or MPJ, or is generated");
      }
      return null;
    }
    OwnWork work = OwnWork.begin();
    try {
      return new Privileged<byte @Nullable []>() {
        @Override
        public byte @Nullable [] run() {
          return instrument(loader, name, bytes);
        }
      }.call();
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      remarks.cannotMeasure(name, e.toString());
      return null;
    } finally {
      work.end();
    }
  }

  private byte @Nullable [] instrument(ClassLoader loader, String name, byte[] bytes) {
    Verdict verdict = selection.ofClass(name);
    boolean library = foreign.isLibrary(name);
    boolean excluded = verdict.kind() == Verdict.Kind.EXCLUDED;
    boolean skipped = excluded || (library && verdict.kind() == Verdict.Kind.DEFAULT);
    if (skipped && !ModelAnnotations.mayBeIn(bytes)) {
      remarks.explainClass(name, "skipped: " + (excluded ? verdict.reason() : LIBRARY));
      return null;
    }
    LoaderContext context = contexts.get(loader);
    if (context == null) {

      context = LoaderContext.of(loader);
      contexts.put(loader, context);
    }
    if (!context.seesProbes()) {
      remarks.cannotMeasure(
          "code in a " + loader.getClass().getName(),
          "that class loader does not let it see the agent's coda.jar");
      return null;
    }
    return new ClassInstrumenter(
            bytes, library || skipped, selection, calls, ties, remarks, loader, context)
        .run();
  }
}
