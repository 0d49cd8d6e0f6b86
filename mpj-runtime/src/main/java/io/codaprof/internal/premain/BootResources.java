package io.codaprof.internal.premain;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Map;
import java.util.Set;

/**
 * The boot class path is searched first for resources too, so a program that reads its own {@code
 * META-INF/MANIFEST.MF} would get Coda's. The JVM loads boot classes by itself, and Coda's
 * resources are also found at the end of the class path, where every agent's jar is put.
 */
final class BootResources {
  private static final String LOADERS = "jdk.internal.loader";

  private BootResources() {}

  /** Ends that search, unless it covers somebody else's jar too. */
  static void hide(Instrumentation instrumentation) {
    // Only there is Coda in a module that the program does not share.
    if (BootResources.class.getClassLoader() != null) {
      return;
    }
    try {
      instrumentation.redefineModule(
          Object.class.getModule(),
          Set.of(),
          Map.of(),
          Map.of(LOADERS, Set.of(BootResources.class.getModule())),
          Set.of(),
          Map.of());
      Method bootLoader = Class.forName(LOADERS + ".ClassLoaders").getDeclaredMethod("bootLoader");
      Field searchPath = Class.forName(LOADERS + ".BuiltinClassLoader").getDeclaredField("ucp");
      bootLoader.setAccessible(true);
      searchPath.setAccessible(true);
      Object loader = bootLoader.invoke(null);
      Object path = searchPath.get(loader);
      for (URL jar : (URL[]) path.getClass().getMethod("getURLs").invoke(path)) {
        if (!jar.getPath().endsWith("/coda.jar") && !jar.getPath().contains("/mpj-runtime-")) {
          return;
        }
      }
      searchPath.set(loader, null);
    } catch (ReflectiveOperationException | RuntimeException otherJdk) {
      // The resources stay visible, which few programs notice.
    }
  }
}
