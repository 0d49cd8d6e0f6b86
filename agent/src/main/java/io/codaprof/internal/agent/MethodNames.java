package io.codaprof.internal.agent;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Caller;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Describes the methods of one class as regions. */
final class MethodNames {
  private final String className;
  private final String file;

  /** The names, and the names with simple parameter types, that several methods share. */
  private final Set<String> shared = new HashSet<>();

  MethodNames(ClassNode type) {
    className = type.name.replace('/', '.');
    file = Caller.sourcePath(className, type.sourceFile);
    Set<String> seen = new HashSet<>();
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_SYNTHETIC) == 0 && !seen.add(method.name)) {
        shared.add(method.name);
      }
    }
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_SYNTHETIC) == 0 && shared.contains(method.name)) {
        String simple = method.name + parameters(method, false);
        if (!seen.add(simple)) {
          shared.add(simple);
        }
      }
    }
  }

  RegionDef regionOf(MethodNode method) {
    int first = -1;
    int last = -1;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode line) {
        first = first < 0 ? line.line : Math.min(first, line.line);
        last = Math.max(last, line.line);
      }
    }
    String name = className + "." + method.name;
    if (shared.contains(method.name)) {
      name += parameters(method, shared.contains(method.name + parameters(method, false)));
    }
    return new RegionDef(
        RegionDef.PARADIGM_COMPILER,
        name,
        method.desc,
        RegionDef.ROLE_FUNCTION,
        file,
        first,
        last,
        Map.of());
  }

  private static String parameters(MethodNode method, boolean qualified) {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      String name = parameter.getClassName();
      text.add(qualified ? name : name.substring(name.lastIndexOf('.') + 1));
    }
    return text.toString();
  }
}
