package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.RegionTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which frames of a stack are the visits of which regions. For one thread at a time. */
final class RegionFrames {
  private final RegionTable regions;
  private @Nullable RegionDef[] known = {};

  /** By a class of the JDK, the simple names of all its supertypes. */
  private final Map<String, Set<String>> supertypes = new HashMap<>();

  RegionFrames(RegionTable regions) {
    this.regions = regions;
  }

  static boolean isMethod(RegionDef region) {
    return region.descriptor().startsWith("(");
  }

  static boolean isMethod(RegionDef region, MethodFrame frame) {
    String name = region.name();
    return name.startsWith(frame.name)
        && (name.length() == frame.name.length() || name.charAt(frame.name.length()) == '(')
        && (frame.descriptor.isEmpty() || frame.descriptor.equals(region.descriptor()));
  }

  /** Manual regions, entities and Coda's own nodes have no frame. */
  boolean hasFrame(int id) {
    RegionDef region = region(id);
    return isMethod(region) || isProbedCall(region);
  }

  /**
   * Whether it is a wait or I/O of the JDK, whose frame may be that of a subclass in the program.
   */
  boolean isBlockingCall(int id) {
    return regions.classOf(id) != TimeClass.MPI && isProbedCall(region(id));
  }

  boolean matches(int id, MethodFrame frame) {
    RegionDef region = region(id);
    if (frame.owner == MethodFrame.Owner.PROGRAM) {
      return isMethod(region) && isMethod(region, frame);
    }
    if (!isProbedCall(region)) {
      return false;
    }
    String name = region.name();
    int start = name.length() - frame.method.length();
    if (regions.classOf(id) == TimeClass.MPI) {
      return frame.owner == MethodFrame.Owner.MPI_API
          && start > 0
          && name.charAt(start - 1) == '_'
          && name.regionMatches(true, start, frame.method, 0, frame.method.length());
    }
    return frame.owner == MethodFrame.Owner.JDK
        && name.endsWith("." + frame.method)
        && supertypesOf(frame.type).contains(name.substring(0, start - 1));
  }

  private static boolean isProbedCall(RegionDef region) {
    return TimeClass.of(region) != TimeClass.COMPUTATION
        && region.file().isEmpty()
        && !region.paradigm().equals(RegionDef.PARADIGM_USER);
  }

  private RegionDef region(int id) {
    if (id >= known.length) {
      known = Arrays.copyOf(known, 2 * id + 16);
    }
    RegionDef region = known[id];
    if (region == null) {
      region = regions.get(id);
      known[id] = region;
    }
    return region;
  }

  private Set<String> supertypesOf(String jdkClass) {
    Set<String> names = supertypes.get(jdkClass);
    if (names == null) {
      names = new HashSet<>();
      try {
        addSupertypes(Class.forName(jdkClass, false, null), names);
      } catch (ClassNotFoundException | LinkageError notOfTheBaseLibraries) {
        // Then it has none of the calls that block.
      }
      supertypes.put(jdkClass, names);
    }
    return names;
  }

  private static void addSupertypes(@Nullable Class<?> type, Set<String> names) {
    if (type != null) {
      names.add(type.getSimpleName());
      addSupertypes(type.getSuperclass(), names);
      for (Class<?> each : type.getInterfaces()) {
        addSupertypes(each, names);
      }
    }
  }
}
