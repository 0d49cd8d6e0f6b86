package io.codaprof.internal.agent;

import io.codaprof.internal.agent.probe.Ties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** In a traced run, puts {@link Ties} around the calls by which threads start and await others. */
final class TieProbes {
  private static final String TIES = Type.getInternalName(Ties.class);
  private static final String CONCURRENT = "java/util/concurrent/";
  private static final String RELEASES = "releases";
  private static final String AWAITED = "awaited";

  /** The probes that get the receiver before the call, and after it has returned. */
  private record Call(String type, @Nullable String before, @Nullable String after) {}

  private final Map<String, List<Call>> byMethod = new HashMap<>();

  /** Locks are left out: they are taken often, and who gets one first is no dependency. */
  TieProbes() {
    Ties.prepare();
    add("java/lang/Thread", "start", "starts", null);
    add("java/lang/Thread", "join", null, "joined");
    add(CONCURRENT + "CyclicBarrier", "await", RELEASES, AWAITED);
    add(CONCURRENT + "Phaser", "arriveAndAwaitAdvance", RELEASES, AWAITED);
    add(CONCURRENT + "Exchanger", "exchange", RELEASES, AWAITED);
    pair("java/lang/Object", "notify notifyAll", "wait");
    pair(
        CONCURRENT + "locks/Condition",
        "signal signalAll",
        "await awaitNanos awaitUninterruptibly");
    pair(CONCURRENT + "CountDownLatch", "countDown", "await");
    pair(CONCURRENT + "Semaphore", "release", "acquire acquireUninterruptibly");
    pair(CONCURRENT + "Phaser", "arrive arriveAndDeregister", "awaitAdvance");
    pair(CONCURRENT + "BlockingQueue", "put offer add", "take");
    pair(CONCURRENT + "CompletableFuture", "complete completeExceptionally", "join");
    add(CONCURRENT + "Future", "get", null, AWAITED);
    add(CONCURRENT + "ForkJoinTask", "join quietlyJoin", null, AWAITED);
  }

  private void pair(String type, String releasing, String waiting) {
    add(type, releasing, RELEASES, null);
    add(type, waiting, null, AWAITED);
  }

  private void add(String type, String methods, @Nullable String before, @Nullable String after) {
    for (String method : methods.split(" ", -1)) {
      byMethod.putIfAbsent(method, new ArrayList<>());
      byMethod.get(method).add(new Call(type, before, after));
    }
  }

  /** Returns whether the method has any such call. */
  boolean insert(MethodNode method, Hierarchy types) {
    int free = method.maxLocals;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      // A call to super is the inner half of one that has its probes already.
      if (node instanceof MethodInsnNode call
          && call.getOpcode() != Opcodes.INVOKESTATIC
          && call.getOpcode() != Opcodes.INVOKESPECIAL) {
        for (Call known : byMethod.getOrDefault(call.name, List.of())) {
          if (types.inherits(call.owner, known.type, call.name, call.desc)) {
            surround(method, call, known, free);
            break;
          }
        }
      }
    }
    boolean any = method.maxLocals > free;
    method.maxStack += any ? 1 : 0;
    return any;
  }

  /** The receiver lies below the arguments, so those pass through locals that no frame names. */
  private static void surround(MethodNode method, MethodInsnNode call, Call known, int receiver) {
    InsnList before = new InsnList();
    InsnList reload = new InsnList();
    int slot = receiver + 1;
    for (Type argument : Type.getArgumentTypes(call.desc)) {
      before.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), slot));
      reload.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), slot));
      slot += argument.getSize();
    }
    method.maxLocals = Math.max(method.maxLocals, slot);
    before.add(new InsnNode(Opcodes.DUP));
    before.add(new VarInsnNode(Opcodes.ASTORE, receiver));
    before.add(probe(known.before, receiver));
    before.add(reload);
    method.instructions.insertBefore(call, before);
    method.instructions.insert(call, probe(known.after, receiver));
  }

  private static InsnList probe(@Nullable String name, int receiver) {
    InsnList code = new InsnList();
    if (name != null) {
      code.add(new VarInsnNode(Opcodes.ALOAD, receiver));
      code.add(
          new MethodInsnNode(Opcodes.INVOKESTATIC, TIES, name, "(Ljava/lang/Object;)V", false));
    }
    return code;
  }
}
