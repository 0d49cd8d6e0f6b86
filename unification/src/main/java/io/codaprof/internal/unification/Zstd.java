package io.codaprof.internal.unification;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * Zstandard through a private copy of zstd-jni, loaded on first use. Shading cannot rename JNI
 * classes, and the measured program may bring another version.
 */
public final class Zstd {
  private static final String RESOURCES = "/META-INF/coda/zstd/";
  private static final String PACKAGE = "com.github.luben.zstd.";
  private static final int LEVEL = 1;
  private static final int FIRST_JDK_THAT_WARNS = 24;
  private static final ClassLoader LOADER = new PrivateLoader();

  private static @Nullable Boolean available;

  private Zstd() {}

  /**
   * Whether the library works here and loads silently. JDK 24 and later warn about native code
   * unless the JVM has {@code --enable-native-access=ALL-UNNAMED}.
   */
  public static synchronized boolean available() {
    if (available == null) {
      try {
        available = loadsSilently() && compress(new byte[1]).length > 0;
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
          LOADER
              .loadClass(PACKAGE + "Zstd")
              .getMethod("compress", byte[].class, int.class)
              .invoke(null, plain, LEVEL);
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
    try (InputStream in =
        (InputStream)
            LOADER
                .loadClass(PACKAGE + "ZstdInputStreamNoFinalizer")
                .getConstructor(InputStream.class)
                .newInstance(new ByteArrayInputStream(compressed))) {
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

  private static boolean loadsSilently() throws ReflectiveOperationException {
    return Runtime.version().feature() < FIRST_JDK_THAT_WARNS
        || (Boolean)
            Module.class.getMethod("isNativeAccessEnabled").invoke(LOADER.getUnnamedModule());
  }

  private static IOException unusable(Throwable thrown) {
    Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    return new IOException(
        "Zstd does not work here ("
            + cause
            + "). It needs a temporary directory that allows executable files:"
            + " name one with -DZstdTempFolder.",
        cause);
  }

  private static final class PrivateLoader extends ClassLoader {
    PrivateLoader() {
      super("coda-zstd", ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (InputStream in =
          Zstd.class.getResourceAsStream(RESOURCES + name.replace('.', '/') + ".class")) {
        if (in == null) {
          throw new ClassNotFoundException(name);
        }
        byte[] code = in.readAllBytes();
        return defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }

    @Override
    protected @Nullable URL findResource(String name) {
      return Zstd.class.getResource(RESOURCES + name);
    }
  }
}
