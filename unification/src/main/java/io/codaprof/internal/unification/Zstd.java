package io.codaprof.internal.unification;

import io.codaprof.internal.BundledLibrary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Zstandard through a private copy of zstd-jni, loaded on first use. */
public final class Zstd {

  private static final String PACKAGE = "com.github.luben.zstd.";
  private static final int LEVEL = 1;

  private static final BundledLibrary LIBRARY = new BundledLibrary(Zstd.class, "zstd");

  private static @Nullable Boolean available;
  private static boolean linked;
  private static volatile @Nullable Method intoArray;

  private Zstd() {}

  /**
   * Whether the library works here and loads silently. JDK 24 and later warn about native code
   * unless the JVM has {@code --enable-native-access=ALL-UNNAMED}.
   */
  public static synchronized boolean available() {
    if (available == null) {
      try {
        available = LIBRARY.loadsSilently() && compress(new byte[1]).length > 0;
      } catch (IOException | ReflectiveOperationException e) {
        available = false;
      }
    }
    return available;
  }

  /** Compresses into one frame. Ask {@link #available} first. */
  public static byte[] compress(byte[] plain) throws IOException {
    try {
      return (byte[])
          loaded("Zstd").getMethod("compress", byte[].class, int.class).invoke(null, plain, LEVEL);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw unusable(e);
    }
  }

  /**
   * Expands one frame. Memory grows with the real output, whatever the frame claims. This loads the
   * library even where the JVM warns about it.
   *
   * @throws IOException if the data is damaged, or holds more than {@code maxBytes}
   */
  public static byte[] decompress(byte[] compressed, int maxBytes) throws IOException {
    // Without a pool, each frame allocates 128 KiB however small it is.
    try (InputStream in =
        (InputStream)
            loaded("ZstdInputStreamNoFinalizer")
                .getConstructor(InputStream.class, loaded("BufferPool"))
                .newInstance(
                    new ByteArrayInputStream(compressed),
                    loaded("RecyclingBufferPool").getField("INSTANCE").get(null))) {
      byte[] plain = in.readNBytes(maxBytes);
      if (in.read() >= 0) {
        throw new IOException("compressed data holds more than " + maxBytes + " bytes");
      }
      return plain;
    } catch (ReflectiveOperationException | LinkageError e) {
      throw unusable(e);
    }
  }

  /** Compresses into one frame, or returns the same array if anything stands in the way. */
  public static byte[] compressIfPossible(byte[] plain) {
    try {
      return available() ? compress(plain) : plain;
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError unusable) {
      return plain;
    }
  }

  /**
   * As {@link #compressIfPossible}, with next to no garbage. Returns the frame's length, or else
   * the given one.
   */
  public static int compressInto(byte[] frame, byte[] plain, int offset, int length) {
    try {
      Method method = intoArray;
      if (method == null) {
        if (!available()) {
          return length;
        }
        Class<?> bytes = byte[].class;
        Class<?> number = int.class;
        method =
            loaded("Zstd")
                .getMethod(
                    "compressByteArray", bytes, number, number, bytes, number, number, number);
        intoArray = method;
      }
      return ((Long) method.invoke(null, frame, 0, frame.length, plain, offset, length, LEVEL))
          .intValue();
    } catch (IOException
        | ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | OutOfMemoryError unusable) {
      return length;
    }
  }

  /** Loads the native code here, since zstd-jni's own way obeys the program's properties. */
  private static synchronized Class<?> loaded(String className)
      throws ReflectiveOperationException, Unusable {
    if (!linked) {
      Class<?> version = LIBRARY.loadClass(PACKAGE + "util.ZstdVersion");
      try {
        LIBRARY.loadNative(nativeFile("zstd-jni-" + version.getField("VERSION").get(null)));
      } catch (IOException e) {
        throw new Unusable(e);
      }
      LIBRARY.loadClass(PACKAGE + "util.Native").getMethod("assumeLoaded").invoke(null);
      linked = true;
    }
    return LIBRARY.loadClass(PACKAGE + className);
  }

  private static String nativeFile(String name) {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    if (system.startsWith("mac")) {
      return "darwin/" + processor.replace("amd64", "x86_64") + "/lib" + name + ".dylib";
    }
    return system.startsWith("win")
        ? "win/" + processor + "/lib" + name + ".dll"
        : system + "/" + processor + "/lib" + name + ".so";
  }

  private static Unusable unusable(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return new Unusable(
        thrown instanceof InvocationTargetException && cause != null ? cause : thrown);
  }

  /** The library does not work on this machine, which says nothing about the data. */
  public static final class Unusable extends IOException {
    private static final long serialVersionUID = 1;

    Unusable(Throwable cause) {
      super(
          "Zstd does not work here: "
              + (cause instanceof IOException ? cause.getMessage() : cause)
              + ".",
          cause);
    }
  }
}
