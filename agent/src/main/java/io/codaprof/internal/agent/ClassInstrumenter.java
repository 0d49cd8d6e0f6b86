package io.codaprof.internal.agent;

import io.codaprof.internal.agent.bytecode.Bytecode;
import io.codaprof.internal.agent.probe.LoaderRanks;
import io.codaprof.internal.filter.CodeSelection;
import io.codaprof.internal.filter.Verdict;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** Instruments one class of the application. */
final class ClassInstrumenter {
  /** HotSpot never compiles a method with more bytecode than this. */
  private static final int LARGEST_COMPILED = 8000;

  /** No probe instruction is longer, on average. */
  private static final int BYTES_PER_PROBE_INSTRUCTION = 3;

  private record Changed(MethodNode method, String name, LabelNode end, int addedBytes) {}

  private final ClassReader reader;
  private final boolean library;
  private final CodeSelection selection;
  private final BlockingCalls calls;
  private final @Nullable TieProbes ties;
  private final AgentMessages remarks;
  private final ClassLoader loader;
  private final Hierarchy hierarchy;
  private final Triviality triviality;

  /** Names and descriptors of the methods that an earlier attempt made too large. */
  private final Set<String> tooLarge = new HashSet<>();

  /** In a library, only the methods that a rule includes or that are annotated are touched. */
  ClassInstrumenter(
      byte[] bytes,
      boolean library,
      CodeSelection selection,
      BlockingCalls calls,
      @Nullable TieProbes ties,
      AgentMessages remarks,
      ClassLoader loader,
      LoaderContext context) {
    this.reader = new ClassReader(bytes);
    this.library = library;
    this.selection = selection;
    this.calls = calls;
    this.ties = ties;
    this.remarks = remarks;
    this.loader = loader;
    this.hierarchy = context.hierarchy();
    this.triviality = context.triviality();
  }

  /** The new class file, or null if nothing in it is measured. */
  byte @Nullable [] run() {
    while (true) {
      ClassNode type = new ClassNode();
      reader.accept(type, ClassReader.EXPAND_FRAMES);
      if ("java/lang/SecurityManager".equals(type.superName)) {
        remarks.explainClass(
            type.name.replace('/', '.'), "skipped: linking a probe asks the security manager");
        return null;
      }
      List<Changed> changed = instrument(type);
      boolean references = !library && MethodReferences.measureBlocking(type, calls, hierarchy);
      if (changed.isEmpty() && !references) {
        return null;
      }
      try {
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        byte[] bytes = writer.toByteArray();
        if (staysCompilable(changed)) {
          return bytes;
        }
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
        remarks.cannotMeasure(
            type.name.replace('/', '.') + "." + e.getMethodName(),
            "probes would push it past the limit of 64 KiB");
      }
    }
  }

  private List<Changed> instrument(ClassNode type) {
    LoaderRanks.define(loader, ModelAnnotations.definitions(type));

    MethodNames names = new MethodNames(type);
    Set<MethodNode> trivial = triviality.trivialMethods(type);
    List<Changed> changed = new ArrayList<>();
    for (MethodNode method : type.methods) {
      if (method.instructions.size() == 0) {
        ModelAnnotations.warnIfAnnotated(type, method, remarks);
      } else if (!tooLarge.contains(method.name + method.desc)) {
        Changed result = instrument(type, method, names.regionOf(method), trivial.contains(method));
        if (result != null) {
          changed.add(result);
        }
      }
    }
    return changed;
  }

  private @Nullable Changed instrument(
      ClassNode type, MethodNode method, RegionDef region, boolean trivial) {
    String className = type.name.replace('/', '.');
    Verdict verdict =
        selection.ofMethod(className, method.name, region.name(), method.desc, region.file());
    RegionDef block = ModelAnnotations.block(method, region, remarks);
    List<ModelAnnotations.Captured> captures =
        ModelAnnotations.captures(method, region.name(), remarks);
    String skipped = block != null ? null : reasonToSkip(method, verdict, trivial);
    LabelNode body = new LabelNode();
    if (!method.name.equals("<init>")) {
      method.instructions.insert(body);
    } else {
      AbstractInsnNode delegation = Bytecode.delegation(method);
      if (delegation == null) {
        remarks.explainMethod(
            region.name(), "skipped: it has no single call to super(...) or this(...)");
        return null;
      }
      method.instructions.insert(delegation, body);
    }
    String why = block != null ? "measured: it is annotated for a model" : measured(verdict);
    remarks.explainMethod(region.name(), skipped == null ? why : "skipped: " + skipped);
    WaitProbes waits = new WaitProbes(method, body, calls, hierarchy);
    int before = method.instructions.size();
    if (skipped != null && captures.isEmpty() && (waits.isEmpty() || library)) {
      return library || ties == null || !ties.insert(method, hierarchy)
          ? null
          : changed(method, region, before);
    }
    RegionDef timed = block != null ? block : region;
    new MethodProbes(type, method, loader)
        .insert(body, skipped == null ? timed : null, captures, waits);
    if (ties != null) {
      // Last, so that they lie inside the probes of a wait.
      ties.insert(method, hierarchy);
    }
    return changed(method, region, before);
  }

  private static Changed changed(MethodNode method, RegionDef region, int before) {
    LabelNode end = new LabelNode();
    method.instructions.add(end);
    int added = (method.instructions.size() - before) * BYTES_PER_PROBE_INSTRUCTION;
    return new Changed(method, region.name(), end, added);
  }

  private @Nullable String reasonToSkip(MethodNode method, Verdict verdict, boolean trivial) {
    boolean named = verdict.kind() == Verdict.Kind.NAMED;
    if (verdict.kind() == Verdict.Kind.EXCLUDED) {
      return verdict.reason();
    } else if (library && verdict.kind() == Verdict.Kind.DEFAULT) {
      return ApplicationTransformer.LIBRARY;
    } else if ((method.access & Opcodes.ACC_BRIDGE) != 0
        || ((method.access & Opcodes.ACC_SYNTHETIC) != 0 && !isLambda(method))) {
      return "the compiler generated it";
    } else if (trivial && !named) {
      return "it is trivial (small, without loops or calls that matter); name it in a filter or in"
          + " include= to measure it";
    }
    return null;
  }

  /** As javac and Scala name them. */
  private static boolean isLambda(MethodNode method) {
    return method.name.startsWith("lambda$") || method.name.startsWith("$anonfun$");
  }

  private static String measured(Verdict verdict) {
    return verdict.kind() == Verdict.Kind.DEFAULT ? "measured" : "measured: " + verdict.reason();
  }

  private boolean staysCompilable(List<Changed> changed) {
    int known = tooLarge.size();
    for (Changed each : changed) {
      int size = each.end.getLabel().getOffset();
      if (size > LARGEST_COMPILED && size - each.addedBytes <= LARGEST_COMPILED) {
        tooLarge.add(each.method.name + each.method.desc);
        remarks.cannotMeasure(each.name, "probes could make it too large for the JIT compiler");
      }
    }
    return tooLarge.size() == known;
  }
}
