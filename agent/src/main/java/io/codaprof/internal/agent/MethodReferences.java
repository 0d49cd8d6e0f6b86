package io.codaprof.internal.agent;

import io.codaprof.internal.agent.probe.BlockingReferences;
import io.codaprof.internal.agent.probe.SiteText;
import io.codaprof.internal.profile.RegionDef;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Hands each method reference to a blocking call, such as {@code CompletableFuture::join}, to
 * {@link BlockingReferences}.
 */
final class MethodReferences {
  private static final int IMPLEMENTATION = 1;

  private MethodReferences() {}

  /** Returns whether there was one. */
  static boolean measureBlocking(ClassNode type, BlockingCalls calls, Hierarchy hierarchy) {
    boolean changed = false;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        // Serializable lambdas use another factory, and check their target when they are read.
        if (instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
            && site.bsm.getName().equals("metafactory")
            && site.bsmArgs[IMPLEMENTATION] instanceof Handle target) {
          RegionDef region =
              calls.regionOf(target.getOwner(), target.getName(), target.getDesc(), hierarchy);
          if (region != null) {
            site.bsm =
                new Handle(
                    Opcodes.H_INVOKESTATIC,
                    Type.getInternalName(BlockingReferences.class),
                    "bootstrap",
                    site.bsm.getDesc().replace(")", "Ljava/lang/String;)"),
                    false);
            site.bsmArgs =
                new Object[] {
                  site.bsmArgs[0], target, site.bsmArgs[2], SiteText.of(List.of(region))
                };
            changed = true;
          }
        }
      }
    }
    return changed;
  }
}
