package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.Log;
import io.codaprof.internal.meter.OwnWork;
import io.codaprof.internal.mpj.MpiLibrary;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Puts probes into the MPI library's own classes, so that a call counts whoever makes it. */
public final class MpiTransformer implements ClassFileTransformer {
  private static final Set<String> CLASSES =
      Set.of(
          "mpi/MPI",
          "mpi/Comm",
          "mpi/Intracomm",
          "mpi/Intercomm",
          "mpi/Cartcomm",
          "mpi/Graphcomm",
          "mpi/Request",
          "mpi/Prequest",
          "mpi/Datatype",
          "mpi/Status",
          ClassWeaver.DEVICE_COMM,
          ClassWeaver.NATIVE_COMM,
          ClassWeaver.BASE_COMM,
          ClassWeaver.BUFFER);

  /** The last result for each class, since every rank in this JVM loads a copy of its own. */
  private final Map<String, Woven> woven = new ConcurrentHashMap<>();

  public MpiTransformer() {}

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader == null
        || name == null
        || !(CLASSES.contains(name)
            || (name.startsWith("mpi/") && ForeignWeaver.CLASSES.contains(name)))) {
      return null;
    }
    OwnWork work = OwnWork.begin();
    try {
      if (name.startsWith("mpi/") && !MpiLibrary.of(loader).isMpjExpress()) {
        return ForeignWeaver.CLASSES.contains(name) ? ForeignWeaver.weave(original) : null;
      }
      woven.putIfAbsent(name, new Woven());
      return Objects.requireNonNull(woven.get(name)).of(original);
    } catch (RuntimeException | LinkageError e) {
      Log.warn("MPI calls are missing from the profile, as " + name + " is not measurable: " + e);
      return null;
    } finally {
      work.end();
    }
  }

  private static final class Woven {
    private byte[] original = {};
    private byte[] result = {};

    /** Ranks load a class at the same moment, and one weaves it for all. */
    synchronized byte[] of(byte[] bytes) {
      if (!Arrays.equals(original, bytes)) {
        result = ClassWeaver.weave(bytes);
        original = bytes;
      }
      return result;
    }
  }
}
