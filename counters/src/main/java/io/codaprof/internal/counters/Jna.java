package io.codaprof.internal.counters;

import io.codaprof.internal.BundledLibrary;
import io.codaprof.internal.events.NativeEvents.Unavailable;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Calls C functions through a private copy of JNA. It uses only the lowest layer: the others start
 * a process and a thread, and allocate at each call. Thread-safe.
 */
final class Jna {
  private static final int RTLD_LAZY = 1;
  private static final int RTLD_NOLOAD = 4;

  private static @Nullable Jna loaded;

  private final MethodHandle invoke;
  private final long dlopen;
  private final long dlsym;
  private final long dlerror;
  private final long memcpy;
  private final long strlen;

  private Jna(ClassLoader library) throws Throwable {
    Class<?> natives = library.loadClass("com.sun.jna.Native");
    Class<?> function = library.loadClass("com.sun.jna.Function");
    invoke =
        MethodHandles.insertArguments(
            handle(natives, "invokeLong", function, long.class, int.class, Object[].class),
            0,
            new Object[] {null});
    MethodHandle find = handle(natives, "findSymbol", long.class, String.class);
    dlopen = (long) find.invoke(0L, "dlopen");
    dlsym = (long) find.invoke(0L, "dlsym");
    dlerror = (long) find.invoke(0L, "dlerror");
    memcpy = (long) find.invoke(0L, "memcpy");
    strlen = (long) find.invoke(0L, "strlen");
  }

  static synchronized Jna load() throws Unavailable {
    if (loaded != null) {
      return loaded;
    }
    BundledLibrary library = new BundledLibrary(Jna.class, "jna", new JnaIsolation());
    String processor = System.getProperty("os.arch").replace("amd64", "x86-64");
    try {
      if (!library.loadsSilently()) {
        throw new Unavailable(
            "this JDK allows native code only with --enable-native-access=ALL-UNNAMED. Add that flag.");
      }
      library.loadNative("com/sun/jna/linux-" + processor + "/libjnidispatch.so");
      loaded = new Jna(library);
      return loaded;
    } catch (Unavailable | VirtualMachineError e) {
      throw e;
    } catch (Throwable e) {
      throw new Unavailable(
          "JNA does not work here: " + (e instanceof IOException ? e.getMessage() : e) + ".");
    }
  }

  private static MethodHandle handle(Class<?> owner, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    var method = owner.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return MethodHandles.lookup().unreflect(method);
  }

  /** Arguments are integers, longs, which also stand for pointers, and arrays of primitives. */
  long call(long function, Object... arguments) {
    try {
      return (long) invoke.invokeExact(function, 0, arguments);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  int callInt(long function, Object... arguments) {
    return (int) call(function, arguments);
  }

  /** The handle of a library, whose symbols stay its own. */
  long open(String file) throws Unavailable {
    // Linking a Java method may clear dlerror(), so it comes first.
    call(dlerror);
    long handle = call(dlopen, text(file), RTLD_LAZY);
    if (handle == 0) {
      throw new Unavailable(
          file + " does not load: " + string(call(dlerror)) + ". Check LD_LIBRARY_PATH.");
    }
    return handle;
  }

  /** The handle of a library that is loaded and now stays so, or 0. */
  long openIfLoaded(String file) {
    return call(dlopen, text(file), RTLD_LAZY | RTLD_NOLOAD);
  }

  /** The address, or 0. The library 0 is the C library, with all else that is global. */
  long symbol(long library, String name) {
    return call(dlsym, library, text(name));
  }

  byte[] bytes(long address, int length) {
    byte[] bytes = new byte[length];
    call(memcpy, bytes, address, (long) length);
    return bytes;
  }

  /** The C string at this address, which may be null. */
  String string(long address) {
    return address == 0
        ? ""
        : new String(bytes(address, callInt(strlen, address)), StandardCharsets.UTF_8);
  }

  /** The C string that begins at this place. */
  static String string(byte[] bytes, int from) {
    String rest = new String(bytes, from, bytes.length - from, StandardCharsets.UTF_8);
    return rest.substring(0, rest.indexOf('\0'));
  }

  static byte[] text(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Arrays.copyOf(bytes, bytes.length + 1);
  }
}
