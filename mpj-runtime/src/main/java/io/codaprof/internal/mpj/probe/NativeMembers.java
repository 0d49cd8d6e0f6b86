package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.mpj.LibraryFields;
import java.lang.reflect.Method;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What Coda knows of a communicator on MPJ's native device. Only the application's thread may ask
 * MPI, so all is found out at once, for any thread to read.
 */
final class NativeMembers {
  private static final int WORLD_CONTEXT = 0;

  /** For a communicator that no probe saw being made, such as {@code COMM_SELF}. */
  static final int UNSEEN_CONTEXT = 1;

  /** MPI does not show its contexts, so this is a number that the members derive alike. */
  final int context;

  private final int @Nullable [] worldRanks;

  private NativeMembers(int context, int @Nullable [] worldRanks) {
    this.context = context;
    this.worldRanks = worldRanks;
  }

  static NativeMembers of(Object comm, Class<?> mpi, int context) {
    try {
      Object world = mpi.getField("COMM_WORLD").get(null);
      Object device = LibraryFields.require(comm, "mpjdevComm");
      int[] own = IntStream.range(0, (Integer) LibraryFields.require(device, "size")).toArray();
      if (comm == world) {
        return new NativeMembers(WORLD_CONTEXT, own);
      }
      // The device takes the local group of an intercommunicator for the remote one.
      boolean twoSided = LibraryFields.read(device, "localgroup") != null;
      return new NativeMembers(
          context,
          twoSided ? null : translate(own, device, LibraryFields.require(world, "mpjdevComm")));
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      return new NativeMembers(context, null);
    }
  }

  /** The context of what this communicator's collective with the given number makes. */
  int contextMadeBy(long collective) {
    long mixed = (((long) context << Integer.SIZE) + collective) * 0x9E3779B97F4A7C15L;
    return Math.max(UNSEEN_CONTEXT + 1, (int) (mixed >>> (Integer.SIZE + 1)));
  }

  int[] worldRanks() throws ReflectiveOperationException {
    if (worldRanks == null) {
      throw new ReflectiveOperationException(
          "the native device hides an intercommunicator's peers");
    }
    return worldRanks.clone();
  }

  private static int[] translate(int[] ranks, Object from, Object to)
      throws ReflectiveOperationException {
    Object source = newGroupOf(from);
    Object target = newGroupOf(to);
    Class<?> group = source.getClass();
    Object translated =
        group
            .getMethod("transRanksNativ", group, int[].class, group)
            .invoke(null, source, ranks, target);
    group.getMethod("free").invoke(source);
    group.getMethod("free").invoke(target);
    return (int[]) translated;
  }

  /** The program may have freed the group that MPJ keeps, and MPI would then end the job. */
  private static Object newGroupOf(Object device) throws ReflectiveOperationException {
    Method handle = device.getClass().getDeclaredMethod("group");
    handle.setAccessible(true);
    return LibraryFields.require(device, "group")
        .getClass()
        .getConstructor(long.class)
        .newInstance(handle.invoke(device));
  }
}
