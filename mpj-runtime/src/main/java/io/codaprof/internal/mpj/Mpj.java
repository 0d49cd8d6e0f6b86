package io.codaprof.internal.mpj;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One rank's copy of MPJ Express. */
final class Mpj extends Binding {
  static final String NATIVE = "native";

  private @Nullable Object paddedStatus;
  private volatile boolean losesTags;

  Mpj(ClassLoader loader, MpiLibrary library) {
    super(loader, library);
  }

  @Override
  State state() {
    return reportedState();
  }

  @Override
  int rank() throws ReflectiveOperationException {
    if (!isNative()) {
      return (Integer) askWorld("Rank");
    }
    // Rank() would call into MPI. Init has left its answer in this attribute.
    return (Integer)
        type("mpi.Comm").getMethod("Attr_get", int.class).invoke(world(), field("mpi.MPI", "IO"));
  }

  @Override
  int size() throws ReflectiveOperationException {
    return (Integer) (isNative() ? LibraryFields.require(deviceWorld(), "size") : askWorld("Size"));
  }

  boolean isNative() {
    return device().equals(NATIVE);
  }

  Object paddedStatus() throws ReflectiveOperationException {
    if (paddedStatus == null) {
      paddedStatus = PaddedStatus.create(type("mpjdev.Status"));
    }
    return paddedStatus;
  }

  /** One of Coda's messages has shown the fault that {@link PaddedStatus} describes. */
  void noteLostTag() throws ReflectiveOperationException {
    if (!losesTags && rank() == 0) {
      Log.warn(
          "this build of libnativempjdev loses the tag of each message and writes it into the heap,"
              + " which can crash the JVM, with or without Coda. Rebuild it as docs/running.md shows.");
    }
    losesTags = true;
  }

  boolean losesTags() {
    return losesTags;
  }

  /** The {@code mpjdev.Comm} behind {@code COMM_WORLD}. */
  Object deviceWorld() throws ReflectiveOperationException {
    return LibraryFields.require(world(), "mpjdevComm");
  }

  /** The {@code xdev.ProcessID} of every rank. The native device has none. */
  Object[] processIds() throws ReflectiveOperationException {
    return (Object[]) LibraryFields.require(LibraryFields.require(deviceWorld(), "group"), "ids");
  }

  /** The random name that MPJ gave rank 0, or else the launcher's name for the job. */
  @Override
  String jobId() {
    try {
      return uuidOf(processIds()[0]);
    } catch (ReflectiveOperationException | RuntimeException none) {
      return JobEnvironment.ofThisProcess().runId();
    }
  }

  @Override
  Channel channel(int tag) throws ReflectiveOperationException {
    try {
      return new DeviceChannel(
          this, isNative() ? new SpareCommunicator(this, tag) : new PrivateContext(this, tag));
    } catch (ReflectiveOperationException hidden) {
      // An earlier clone would change which of the application's contexts collide.
      if (tag != Channel.FINALIZATION_TAG) {
        throw hidden;
      }
      return new ClonedWorld(this, askWorld("clone"), tag);
    }
  }

  /**
   * Where ranks share a JVM, a thread of another group sends as another rank or cannot send at all.
   */
  @Override
  @Nullable ThreadGroup threadGroup() {
    try {
      String own = uuidOf(processIds()[rank()]);
      ThreadGroup root = JvmShared.rootGroup();
      ThreadGroup[] groups = new ThreadGroup[2 * root.activeGroupCount() + 8];
      for (ThreadGroup group : Arrays.copyOf(groups, root.enumerate(groups))) {
        if (group.getClass().getName().equals("xdev.smpdev.SMPDevProcess")) {
          Object id = group.getClass().getMethod("getID").invoke(group);
          if (id != null && uuidOf(id).equals(own)) {
            return group;
          }
        }
      }
      return null;
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      return null;
    }
  }

  private String uuidOf(Object processId) throws ReflectiveOperationException {
    return String.valueOf(type("xdev.ProcessID").getMethod("uuid").invoke(processId));
  }

  @Override
  String device() {
    try {
      String name = Objects.toString(field("mpjdev.MPJDev", "deviceName"), "unknown");
      return name.equals("smpdev") ? "multicore" : name;
    } catch (ReflectiveOperationException e) {
      return "unknown";
    }
  }
}
