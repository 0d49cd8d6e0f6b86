package io.codaprof.internal.mpj;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The libraries whose package is {@code mpi}. */
public enum MpiLibrary {
  MPJ_EXPRESS("MPJ Express 0.44"),
  OLDER_MPJ_EXPRESS("an MPJ Express older than 0.44"),
  OPEN_MPI("Open MPI's Java binding"),
  FAST_MPJ("FastMPJ"),
  UNKNOWN("a package mpi that Coda does not know");

  private static final Map<ClassLoader, MpiLibrary> BY_LOADER =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final String description;

  MpiLibrary(String description) {
    this.description = description;
  }

  /** The library that a loader sees. It loads no class, so a transformer may ask. */
  public static MpiLibrary of(ClassLoader loader) {
    MpiLibrary known = BY_LOADER.get(loader);
    if (known == null) {
      known = identify(loader);
      BY_LOADER.put(loader, known);
    }
    return known;
  }

  /** Goes by the names inside {@code mpi.MPI}, since other libraries may lie behind it. */
  private static MpiLibrary identify(ClassLoader loader) {
    String mpi = classFile(loader, "mpi/MPI");
    if (mpi.isEmpty()) {
      return MPJ_EXPRESS;
    } else if (mpi.contains("xxdev")) {
      return FAST_MPJ;
    } else if (mpi.contains("mpjdev/MPJDev")) {
      // The switch for the old collectives came with 0.44.
      return mpi.contains("isOldSelected") ? MPJ_EXPRESS : OLDER_MPJ_EXPRESS;
    }
    return mpi.contains("mpi_java") && mpi.contains("InitThread") ? OPEN_MPI : UNKNOWN;
  }

  /** Empty if the loader does not show it. */
  private static String classFile(ClassLoader loader, String name) {
    try (InputStream in = loader.getResourceAsStream(name.concat(".class"))) {
      return in == null ? "" : new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  /** Whether the probes can look inside its objects. In the others they only time calls. */
  public boolean isMpjExpress() {
    return this == MPJ_EXPRESS || this == OLDER_MPJ_EXPRESS;
  }

  /** What was found and what the profile lacks. Null for the library that Coda is made for. */
  @Nullable String notice(boolean withAgent) {
    if (this == MPJ_EXPRESS) {
      return null;
    }
    String lacks;
    if (!withAgent) {
      lacks = "Without the agent, the profile lacks MPI calls.";
    } else if (isMpjExpress()) {
      lacks = "Coda measures it like 0.44, and the profile lacks nothing unless a warning follows.";
    } else {
      lacks =
          "The profile has methods and the time of MPI-1 calls, but lacks their bytes, who talks to"
              + " whom and the causes of waiting, and there is no trace.";
    }
    return "found " + description + ". " + lacks;
  }
}
