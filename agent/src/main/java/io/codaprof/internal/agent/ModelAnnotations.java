package io.codaprof.internal.agent;

import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the annotations of {@code io.codaprof.model} from a class file. */
final class ModelAnnotations {
  private static final String PACKAGE = "Lio/codaprof/model/";
  private static final String MODEL = PACKAGE + "Model;";
  private static final String LOOP = PACKAGE + "Loop;";
  private static final String CAPTURE = PACKAGE + "Capture;";
  private static final String DEF = PACKAGE + "Def;";
  private static final String DEFS = PACKAGE + "Def$List;";

  /** A numeric parameter, and the local variable in which it arrives. */
  record Captured(String name, Type type, int slot) {}

  private ModelAnnotations() {}

  /** Much cheaper than parsing a class that would else be skipped. */
  static boolean mayBeIn(byte[] classFile) {
    String text = new String(classFile, StandardCharsets.ISO_8859_1);
    // Every library class comes here as it loads, and one search rules nearly all of them out.
    return text.contains(PACKAGE)
        && (text.contains(MODEL)
            || text.contains(LOOP)
            || text.contains(CAPTURE)
            || text.contains(DEF));
  }

  /** Those of the class and of its methods. */
  static List<String> definitions(ClassNode type) {
    List<String> texts = new ArrayList<>();
    addDefinitions(type.invisibleAnnotations, texts);
    for (MethodNode method : type.methods) {
      addDefinitions(method.invisibleAnnotations, texts);
    }
    return texts;
  }

  /** The method's region as a block or loop, or null if it is neither. */
  static @Nullable RegionDef block(MethodNode method, RegionDef region, AgentMessages remarks) {
    AnnotationNode model = find(method.invisibleAnnotations, MODEL);
    AnnotationNode loop = find(method.invisibleAnnotations, LOOP);
    AnnotationNode chosen = loop != null ? loop : model;
    if (chosen == null || isBridge(method)) {
      return null;
    }
    if (model != null && loop != null) {
      remarks.ignored("@Model on " + region.name(), "it is also a @Loop. Keep one of the two");
    }
    String name = text(chosen, "name");
    return ModelMarks.marked(
        region,
        loop != null ? ModelMarks.LOOP : ModelMarks.BLOCK,
        name.isEmpty() ? method.name : name,
        text(chosen, "value"));
  }

  static List<Captured> captures(MethodNode method, String methodName, AgentMessages remarks) {
    if (method.invisibleParameterAnnotations == null || isBridge(method)) {
      return List.of();
    }
    List<Captured> captures = new ArrayList<>();
    Type[] types = Type.getArgumentTypes(method.desc);
    int slot = (method.access & Opcodes.ACC_STATIC) != 0 ? 0 : 1;
    for (int i = 0; i < types.length; slot += types[i++].getSize()) {
      AnnotationNode capture = find(method.invisibleParameterAnnotations[i], CAPTURE);
      if (capture == null) {
        continue;
      }
      String name = text(capture, "value");
      String what = "@Capture(\"" + name + "\") in " + methodName;
      int declared = method.invisibleAnnotableParameterCount;
      if (declared != 0 && declared != types.length) {
        remarks.ignored(what, "the compiler added parameters there. Use Models.value");
      } else if (types[i].getSort() < Type.BYTE || types[i].getSort() > Type.DOUBLE) {
        remarks.ignored(what, "the parameter is no primitive number. Use Models.value");
      } else {
        captures.add(new Captured(name, types[i], slot));
      }
    }
    return captures;
  }

  /** Annotations are not inherited, so on a method without code they would do nothing. */
  static void warnIfAnnotated(ClassNode type, MethodNode bodiless, AgentMessages remarks) {
    String name = type.name.replace('/', '.') + "." + bodiless.name;
    if (find(bodiless.invisibleAnnotations, MODEL) != null
        || find(bodiless.invisibleAnnotations, LOOP) != null
        || !captures(bodiless, name, remarks).isEmpty()) {
      remarks.ignored(
          "the model's annotation on " + name, "the method has no body. Annotate one that has");
    }
  }

  /** The compiler copies annotations to a bridge, which would count each call twice. */
  private static boolean isBridge(MethodNode method) {
    return (method.access & Opcodes.ACC_BRIDGE) != 0;
  }

  private static void addDefinitions(@Nullable List<AnnotationNode> all, List<String> texts) {
    AnnotationNode single = find(all, DEF);
    if (single != null) {
      texts.add(text(single, "value"));
    }
    AnnotationNode several = find(all, DEFS);
    if (several != null && element(several, "value") instanceof List<?> list) {
      for (Object each : list) {
        texts.add(text((AnnotationNode) each, "value"));
      }
    }
  }

  private static @Nullable AnnotationNode find(
      @Nullable List<AnnotationNode> all, String descriptor) {
    for (int i = 0; all != null && i < all.size(); i++) {
      if (all.get(i).desc.equals(descriptor)) {
        return all.get(i);
      }
    }
    return null;
  }

  private static String text(AnnotationNode annotation, String name) {
    return element(annotation, name) instanceof String text ? text : "";
  }

  private static @Nullable Object element(AnnotationNode annotation, String name) {
    List<Object> pairs = annotation.values;
    for (int i = 0; pairs != null && i < pairs.size(); i += 2) {
      if (pairs.get(i).equals(name)) {
        return pairs.get(i + 1);
      }
    }
    return null;
  }
}
