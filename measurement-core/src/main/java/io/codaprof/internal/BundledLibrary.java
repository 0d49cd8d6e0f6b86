package io.codaprof.internal;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Coda's own copy of a library with native code, from {@code META-INF/coda/NAME/}. Shading cannot
 * rename JNI classes, and the measured program may bring another version.
 */
public final class BundledLibrary extends ClassLoader {
  private static final int FIRST_JDK_THAT_WARNS = 24;

  private final Class<?> owner;
  private final String folder;
  private final @Nullable UnaryOperator<byte[]> rewriter;

  /** The library of this name in the jar of {@code owner}. */
  public BundledLibrary(Class<?> owner, String name) {
    this(owner, name, null);
  }

  /** The same, with each class file changed as it loads. */
  public BundledLibrary(Class<?> owner, String name, @Nullable UnaryOperator<byte[]> rewriter) {
    super("coda-" + name, ClassLoader.getPlatformClassLoader());
    this.rewriter = rewriter;
    this.owner = owner;
    this.folder = "/META-INF/coda/" + name + "/";
  }

  /** JDK 24 and later warn about native code without {@code --enable-native-access=ALL-UNNAMED}. */
  public boolean loadsSilently() throws ReflectiveOperationException {
    return Runtime.version().feature() < FIRST_JDK_THAT_WARNS
        || (Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(getUnnamedModule());
  }

  /**
   * Loads native code for this loader's classes, and leaves no file behind. Clusters often mount
   * the temporary directory {@code noexec}, so other places follow it.
   *
   * @param resource its path within the library
   */
  public void loadNative(String resource) throws IOException, ReflectiveOperationException {
    byte[] code = read(owner, folder + resource);
    Consumer<String> binder = binder();
    List<String> failures = new ArrayList<>();
    for (String place : places()) {
      try {
        loadIn(Path.of(place).toAbsolutePath(), new File(resource).getName(), code, binder);
        return;
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
        failures.add(e.toString());
      }
    }
    throw new IOException(
        "it loads from none of "
            + String.join(", ", places())
            + " ("
            + failures.get(0)
            + "). Give Java a writable directory without noexec, as -Djava.io.tmpdir=DIR");
  }

  private static Set<String> places() {
    Set<String> places = new LinkedHashSet<>();
    places.add(System.getProperty("java.io.tmpdir", ""));
    places.add(System.getenv().getOrDefault("XDG_RUNTIME_DIR", ""));
    places.addAll(List.of("/dev/shm", "/tmp", "/var/tmp"));
    places.add(System.getProperty("user.home", ""));
    places.add(System.getProperty("user.dir", ""));
    places.remove("");
    return places;
  }

  private static void loadIn(Path place, String name, byte[] code, Consumer<String> binder)
      throws IOException {
    String unique = TemporaryFiles.randomName();
    Path directory = FileModes.createPrivateDirectory(place.resolve(".coda-" + unique));
    // Not the library's own name, under which the program may load its copy.
    Path file = directory.resolve("coda-" + name);
    try {
      try (OutputStream out = new FileOutputStream(file.toFile())) {
        out.write(code);
      }
      binder.accept(file.toString());
    } finally {
      try {
        Files.deleteIfExists(file);
        Files.delete(directory);
      } catch (IOException keptWhileMapped) {
        // NFS and Windows do that. The library is loaded, and must not be loaded again.
        directory.toFile().deleteOnExit();
      }
    }
  }

  @SuppressWarnings("unchecked") // It is a copy of NativeBinder.
  private Consumer<String> binder() throws ReflectiveOperationException {
    String name = NativeBinder.class.getName();
    Class<?> copy = findLoadedClass(name);
    if (copy == null) {
      copy = define(NativeBinder.class, "/", name);
    }
    return (Consumer<String>) copy.getConstructor().newInstance();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return define(owner, folder, name);
  }

  @Override
  protected @Nullable URL findResource(String name) {
    return owner.getResource(folder + name);
  }

  private Class<?> define(Class<?> neighbour, String root, String name)
      throws ClassNotFoundException {
    try {
      byte[] code = read(neighbour, root + name.replace('.', '/') + ".class");
      code = rewriter == null ? code : rewriter.apply(code);
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static byte[] read(Class<?> neighbour, String resource) throws IOException {
    try (InputStream in = neighbour.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IOException("Coda's jar has no " + resource);
      }
      return in.readAllBytes();
    }
  }
}
