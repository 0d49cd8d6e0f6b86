import java.io.*;
import java.lang.ref.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;

/** Class loaders of the program's own: what they are asked, and that they can be unloaded. */
public class Loaders extends Steps {
  public static class Plugin implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
      int sum = 0;
      for (int i = 0; i < 20_000; i++) sum += step(i % 5);
      return sum + new Source().read();
    }

    int step(int n) {
      synchronized (this) {
        return Steps.work(n);
      }
    }
  }

  public static class Source extends InputStream {
    @Override
    public int read() {
      return Steps.work(3);
    }
  }

  /** Defines the plug-in itself, and notes the calls that a program would not expect. */
  static class Own extends ClassLoader {
    final Set<String> calls = new TreeSet<>();
    final boolean hidesTheRest;

    Own(boolean hidesTheRest) {
      super(Loaders.class.getClassLoader());
      this.hidesTheRest = hidesTheRest;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.startsWith("Loaders$")) {
        try {
          byte[] bytes = bytesOf(name);
          return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
          throw new ClassNotFoundException(name, e);
        }
      }
      if (hidesTheRest && !name.startsWith("java.") && !name.equals("Steps")) {
        throw new ClassNotFoundException(name);
      }
      return super.loadClass(name, resolve);
    }

    @Override
    public int hashCode() {
      calls.add("hashCode");
      return 1;
    }

    @Override
    public boolean equals(Object other) {
      calls.add("equals");
      return other instanceof Own;
    }

    @Override
    public String toString() {
      calls.add("toString");
      return "own";
    }
  }

  static class Lazy {
    static {
      System.out.println("initialized " + work(2));
    }

    static void touch() {}
  }

  static Reference<?> runIn(ClassLoader loader) throws Exception {
    Object plugin = loader.loadClass("Loaders$Plugin").getConstructor().newInstance();
    show("result", ((Callable<?>) plugin).call());
    if (loader instanceof Own own) show("calls", own.calls);
    return new WeakReference<>(loader);
  }

  public static void main(String[] args) throws Exception {
    URL[] classes = {Loaders.class.getProtectionDomain().getCodeSource().getLocation()};
    show("unloaded", isCollected(runIn(new Own(false))));
    show("unloaded", isCollected(runIn(new Own(true))));
    show("unloaded", isCollected(runIn(new URLClassLoader(classes, null))));
    Class.forName("Loaders$Lazy", false, Loaders.class.getClassLoader());
    System.out.println("loaded");
    Lazy.touch();
    attempt("damaged", () -> java.lang.invoke.MethodHandles.lookup().defineClass(new byte[9]));
  }
}
