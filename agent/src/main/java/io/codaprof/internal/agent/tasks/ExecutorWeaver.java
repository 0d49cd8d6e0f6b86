package io.codaprof.internal.agent.tasks;

import static io.codaprof.internal.agent.bytecode.Bytecode.code;

import io.codaprof.Region;
import io.codaprof.internal.agent.bytecode.Bytecode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts calls to {@link TaskProbes} into one class of {@code java.util.concurrent}. */
final class ExecutorWeaver {
  private static final String PROBES = Type.getInternalName(TaskProbes.class);
  private static final Type SCOPE = Type.getType(Region.Scope.class);
  private static final String TASK_AND_POOL = "Ljava/lang/Object;Ljava/lang/Object;";
  private static final int THIS = 0;
  private static final int NONE = -1;

  /** By simple name. Not every JDK has all these classes. */
  static final Map<String, Consumer<ExecutorWeaver>> CLASSES =
      Map.of(
          "ThreadPoolExecutor", ExecutorWeaver::threadPool,
          "ThreadPoolExecutor$DiscardOldestPolicy", ExecutorWeaver::discardOldest,
          "ScheduledThreadPoolExecutor", ExecutorWeaver::scheduledPool,
          "ForkJoinPool", ExecutorWeaver::forkJoinPool,
          "ForkJoinTask", ExecutorWeaver::forkJoinTask,
          "CompletableFuture$UniCompletion", ExecutorWeaver::stage,
          "CompletableFuture$ThreadPerTaskExecutor", ExecutorWeaver::threadPerStage,
          "ThreadPerTaskExecutor$TaskRunner", ExecutorWeaver::threadPerRunnable,
          "ThreadPerTaskExecutor$ThreadBoundFuture", ExecutorWeaver::threadPerFuture);

  private final ClassNode type = new ClassNode();

  private ExecutorWeaver() {}

  /** Throws if the class lacks a place that a probe needs. */
  static byte[] weave(byte[] original, Consumer<ExecutorWeaver> edits) {
    ClassReader reader = new ClassReader(original);
    ExecutorWeaver weaver = new ExecutorWeaver();
    reader.accept(weaver.type, ClassReader.EXPAND_FRAMES);
    edits.accept(weaver);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    weaver.type.accept(writer);
    return writer.toByteArray();
  }

  private void threadPool() {
    method("execute").instructions.insert(probe("queued", 1, THIS));
    method("reject").instructions.insert(probe("rejected", 1, THIS));
    MethodNode remove = method("remove");
    for (AbstractInsnNode exit : find(remove, node -> node.getOpcode() == Opcodes.IRETURN)) {
      remove.instructions.insertBefore(
          exit, code(dup(), load(1), load(THIS), call("removed", "(Z" + TASK_AND_POOL + ")V")));
    }
    aroundTask(method("runWorker"), "run", THIS);
  }

  private void discardOldest() {
    MethodNode method = method("rejectedExecution");
    for (AbstractInsnNode poll : calls(method, "poll")) {
      method.instructions.insert(
          poll, code(dup(), load(2), call("discarded", "(" + TASK_AND_POOL + ")V")));
    }
  }

  private void scheduledPool() {
    method("delayedExecute").instructions.insert(probe("scheduled", 1, THIS));
  }

  private void forkJoinPool() {
    method("externalSubmit").instructions.insert(probe("forked", 1, THIS));
    // JDK 17 has neither of these.
    for (MethodNode method : type.methods) {
      if (method.name.equals("poolSubmit")) {
        expect(method.desc.startsWith("(ZL"), "usual poolSubmit");
        method.instructions.insert(probe("forked", 2, THIS));
      } else if (method.name.equals("scheduleDelayedTask")) {
        expect(method.desc.startsWith("(L"), "usual scheduleDelayedTask");
        method.instructions.insert(probe("forkedLater", 1, THIS));
      }
    }
  }

  private void forkJoinTask() {
    method("fork").instructions.insert(probe("forked", THIS, NONE));
    aroundTask(method("doExec"), "exec", NONE);
  }

  private void stage() {
    whenConstructed("declared", THIS, 1);
  }

  /** What JDK 17 uses in place of a common pool of one thread. */
  private void threadPerStage() {
    method("execute").instructions.insert(code(load(1), wrapForOwnThread(), store(1)));
  }

  private void threadPerRunnable() {
    expect(method("<init>").desc.endsWith(";Ljava/lang/Runnable;)V"), "usual constructor");
    whenConstructed("queued", 2, NONE);
    aroundTask(method("run"), "run", NONE);
  }

  private void threadPerFuture() {
    if (type.methods.stream().anyMatch(each -> each.name.equals("run"))) {
      whenConstructed("queued", THIS, NONE);
      aroundTask(method("run"), "run", NONE);
      return;
    }
    // JDK 21 inherits run, so the task is wrapped where it gets its thread.
    MethodNode method = method("<init>");
    for (AbstractInsnNode newThread :
        find(
            method, node -> node instanceof MethodInsnNode call && call.name.equals("newThread"))) {
      method.instructions.insertBefore(newThread, wrapForOwnThread());
    }
  }

  private void whenConstructed(String probe, int task, int pool) {
    MethodNode method = method("<init>");
    for (AbstractInsnNode exit : find(method, node -> node.getOpcode() == Opcodes.RETURN)) {
      method.instructions.insertBefore(exit, probe(probe, task, pool));
    }
  }

  /**
   * Brackets the call that runs a task, whose receiver is the task. The JDK catches whatever that
   * throws, so its own handler can end the stay, and stack traces gain no frame.
   */
  private void aroundTask(MethodNode method, String callee, int pool) {
    int stay = method.maxLocals;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof FrameNode frame) {
        frame.local = Bytecode.withLocals(frame.local, stay, List.of(SCOPE.getInternalName()));
      }
    }
    String begin = "(" + TASK_AND_POOL + ")" + SCOPE.getDescriptor();
    String end = "(" + SCOPE.getDescriptor() + ")V";
    InsnList body = method.instructions;
    for (AbstractInsnNode run : calls(method, callee)) {
      body.insertBefore(handlerOf(method, run), code(load(stay), call("end", end)));
      body.insertBefore(run, code(dup(), load(pool), call("begin", begin), store(stay)));
      body.insert(run, code(load(stay), call("end", end)));
    }
    body.insert(code(load(NONE), store(stay)));
  }

  /** The first instruction of the innermost handler, which must catch everything. */
  private AbstractInsnNode handlerOf(MethodNode method, AbstractInsnNode call) {
    InsnList body = method.instructions;
    int index = body.indexOf(call);
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (body.indexOf(block.start) < index && index < body.indexOf(block.end)) {
        expect(block.type == null || block.type.equals("java/lang/Throwable"), "catch-all");
        AbstractInsnNode first = Bytecode.executable(block.handler);
        if (first != null) {
          return first;
        }
      }
    }
    throw new IllegalStateException(type.name + " has no handler in " + method.name);
  }

  private MethodNode method(String name) {
    List<MethodNode> found = type.methods.stream().filter(each -> each.name.equals(name)).toList();
    expect(found.size() == 1, "single method " + name);
    return found.get(0);
  }

  private List<AbstractInsnNode> calls(MethodNode method, String callee) {
    return find(
        method,
        node ->
            node instanceof MethodInsnNode call
                && call.name.equals(callee)
                && call.desc.startsWith("()"));
  }

  private List<AbstractInsnNode> find(MethodNode method, Predicate<AbstractInsnNode> wanted) {
    List<AbstractInsnNode> found = new ArrayList<>();
    for (AbstractInsnNode node : method.instructions) {
      if (wanted.test(node)) {
        found.add(node);
      }
    }
    expect(!found.isEmpty(), "usual code in " + method.name);
    return found;
  }

  private void expect(boolean present, String what) {
    if (!present) {
      throw new IllegalStateException(type.name + " has no " + what);
    }
  }

  private static AbstractInsnNode wrapForOwnThread() {
    return call("onOwnThread", "(Ljava/lang/Runnable;)Ljava/lang/Runnable;");
  }

  private static InsnList probe(String name, int task, int pool) {
    return code(load(task), load(pool), call(name, "(" + TASK_AND_POOL + ")V"));
  }

  private static AbstractInsnNode call(String probe, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, probe, descriptor);
  }

  private static AbstractInsnNode load(int slot) {
    return slot == NONE ? new InsnNode(Opcodes.ACONST_NULL) : new VarInsnNode(Opcodes.ALOAD, slot);
  }

  private static AbstractInsnNode store(int slot) {
    return new VarInsnNode(Opcodes.ASTORE, slot);
  }

  private static AbstractInsnNode dup() {
    return new InsnNode(Opcodes.DUP);
  }
}
