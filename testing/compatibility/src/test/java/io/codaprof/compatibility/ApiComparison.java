package io.codaprof.compatibility;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.NotFoundException;
import javassist.bytecode.AnnotationDefaultAttribute;

/** Asks japicmp what today's classes break of a release's {@code api.jar}. */
final class ApiComparison {
  private static final String INTERNAL = "io.codaprof.internal.";

  /** Users call the API's interfaces and do not implement them, so these may grow. */
  private static final Set<JApiCompatibilityChangeType> ADDITIONS =
      Set.of(
          JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE,
          JApiCompatibilityChangeType.METHOD_NEW_DEFAULT);

  /** The classes that are compared. A test may change them first. */
  final ClassPool released = new ClassPool();

  final ClassPool today = new ClassPool(true);

  private final List<String> names;

  ApiComparison(Release release) throws IOException, NotFoundException {
    Path baseline = release.folder().resolve("api.jar");
    released.appendClassPath(baseline.toString());
    released.appendSystemPath();
    try (JarFile jar = new JarFile(baseline.toFile())) {
      names =
          jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .map(name -> name.replace(".class", "").replace('/', '.'))
              .toList();
    }
  }

  /** What would stop a program from compiling or linking. */
  Set<String> breaks(Path scratch) throws IOException, CannotCompileException {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.getIgnoreMissingClasses().setIgnoreAllMissingClasses(true);
    Set<String> breaks = new TreeSet<>();
    for (JApiClass type :
        new JarArchiveComparator(options)
            .compare(
                pack(released, scratch.resolve("released.jar")),
                pack(today, scratch.resolve("today.jar")))) {
      String name = type.getFullyQualifiedName();
      add(breaks, name, type);
      if (!type.getSuperclass().getSuperclassOld().startsWith(INTERNAL)) {
        add(breaks, name, type.getSuperclass());
      }
      type.getInterfaces().stream()
          .filter(each -> !each.getFullyQualifiedName().startsWith(INTERNAL))
          .forEach(each -> add(breaks, name + " as " + each.getFullyQualifiedName(), each));
      type.getFields().stream()
          .filter(each -> !each.getType().getOldValue().startsWith(INTERNAL))
          .forEach(each -> add(breaks, name + "." + each.getName(), each));
      type.getConstructors().forEach(each -> addBehavior(breaks, name, each, ""));
      for (JApiMethod method : type.getMethods()) {
        addBehavior(breaks, name, method, method.getReturnType().getOldReturnType());
        if (isNewlyRequiredElement(type, method)) {
          breaks.add(name + "." + method.getName() + "(): ANNOTATION_ELEMENT_NOW_REQUIRED");
        }
      }
    }
    return breaks;
  }

  private JApiCmpArchive pack(ClassPool pool, Path jar) throws IOException, CannotCompileException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String name : names) {
        CtClass found = pool.getOrNull(name);
        if (found != null) {
          out.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
          out.write(found.toBytecode());
        }
      }
    }
    return new JApiCmpArchive(jar.toFile(), "0.0.0");
  }

  private static void addBehavior(
      Set<String> breaks, String type, JApiBehavior member, String result) {
    List<String> parameters = member.getParameters().stream().map(each -> each.getType()).toList();
    String name = type + "." + member.getName() + "(" + String.join(", ", parameters) + ")";
    if (!(name + result).contains(INTERNAL)) {
      add(breaks, name, member);
      member.getParameters().forEach(each -> add(breaks, name, each));
      if (member instanceof JApiMethod method) {
        add(breaks, name, method.getReturnType());
      }
    }
  }

  private static void add(Set<String> breaks, String name, JApiCompatibility element) {
    element.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .filter(change -> !ADDITIONS.contains(change.getType()))
        .forEach(change -> breaks.add(name + ": " + change.getType()));
  }

  /** japicmp takes an annotation for an interface, and does not look at its defaults. */
  private static boolean isNewlyRequiredElement(JApiClass type, JApiMethod method) {
    return method.getChangeStatus() != JApiChangeStatus.REMOVED
        && type.getNewClass().get().isAnnotation()
        && !hasDefault(method.getNewMethod().get())
        && (!method.getOldMethod().isPresent() || hasDefault(method.getOldMethod().get()));
  }

  private static boolean hasDefault(CtMethod element) {
    return element.getMethodInfo2().getAttribute(AnnotationDefaultAttribute.tag) != null;
  }
}
