package io.codaprof.internal.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** The supertypes of the classes that one loader sees. It never loads an application's class. */
final class Hierarchy {
  private static final String OBJECT = "java/lang/Object";

  /** Whether a class of the JDK has a method. */
  private static final Map<String, Boolean> ANSWERS = new ConcurrentHashMap<>();

  private final WeakReference<ClassLoader> loader;
  private final Map<String, Set<Class<?>>> jdkSupertypes = new ConcurrentHashMap<>();

  Hierarchy(ClassLoader loader) {
    this.loader = new WeakReference<>(loader);
  }

  /**
   * Whether {@code owner} is a {@code jdkType} and has this method from the JDK. An overload that
   * only the application declares, such as {@code join(Table)} in a thread, does not count.
   */
  boolean inherits(String owner, String jdkType, String method, String descriptor) {
    if (jdkType.equals(OBJECT)) {
      return declares(Object.class, method, descriptor);
    }
    for (Class<?> supertype : jdkSupertypes(owner, 0)) {
      if (isA(supertype, jdkType.replace('/', '.')) && declares(supertype, method, descriptor)) {
        return true;
      }
    }
    return false;
  }

  /** The nearest types of the JDK above a class, or the class itself if it is one. */
  private Set<Class<?>> jdkSupertypes(String name, int depth) {
    Set<Class<?>> found = jdkSupertypes.get(name);
    if (found == null) {
      found = new HashSet<>();
      try {
        if (name.startsWith("java/")) {
          found.add(Class.forName(name.replace('/', '.'), false, null));
        } else if (depth < 64) {
          readSupertypes(name, depth, found);
        }
      } catch (IOException | ClassNotFoundException | RuntimeException unknown) {
        // A class that cannot be read is taken not to block.
      }
      jdkSupertypes.put(name, found);
    }
    return found;
  }

  private void readSupertypes(String name, int depth, Set<Class<?>> found) throws IOException {
    ClassLoader own = loader.get();
    try (InputStream in = own == null ? null : own.getResourceAsStream(name + ".class")) {
      if (in != null) {
        ClassReader reader = new ClassReader(in);
        found.addAll(jdkSupertypes(reader.getSuperName(), depth + 1));
        for (String each : reader.getInterfaces()) {
          found.addAll(jdkSupertypes(each, depth + 1));
        }
      }
    }
  }

  private static boolean isA(Class<?> type, String name) {
    for (Class<?> each : type.getInterfaces()) {
      if (isA(each, name)) {
        return true;
      }
    }
    return type.getName().equals(name)
        || (type.getSuperclass() != null && isA(type.getSuperclass(), name));
  }

  private static boolean declares(Class<?> type, String method, String descriptor) {
    String parameters = descriptor.substring(0, descriptor.indexOf(')') + 1);
    String question = type.getName() + "." + method + parameters;
    Boolean answer = ANSWERS.get(question);
    if (answer == null) {
      answer = false;
      for (Method each : type.getMethods()) {
        answer |=
            each.getName().equals(method) && Type.getMethodDescriptor(each).startsWith(parameters);
      }
      ANSWERS.put(question, answer);
    }
    return answer;
  }
}
