package io.codaprof.internal.mpj;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.rank.Ranks;
import org.jspecify.annotations.Nullable;

/** A library other than MPJ Express, of which Coda uses only the published API. */
final class ForeignBinding extends Binding {
  private record Place(int rank, int size) {}

  private final boolean openMpi;
  private final boolean probed = Ranks.hasAgent();
  private volatile @Nullable Place place;
  private @Nullable Object duplicate;

  ForeignBinding(ClassLoader loader, MpiLibrary library) {
    super(loader, library);
    openMpi = library == MpiLibrary.OPEN_MPI;
  }

  @Override
  void initialized() throws ReflectiveOperationException {
    place = askPlace();
  }

  private Place askPlace() throws ReflectiveOperationException {
    return new Place(
        (Integer) askWorld(openMpi ? "getRank" : "Rank"),
        (Integer) askWorld(openMpi ? "getSize" : "Size"));
  }

  /** The agent ends the measurement before {@code Finalize}, so it need not know of that. */
  @Override
  State state() {
    if (probed) {
      return place == null ? State.NOT_STARTED : State.RUNNING;
    }
    return openMpi ? stateOfOpenMpi() : reportedState();
  }

  /** Reads the fields, since Open MPI's methods for this are native. */
  private State stateOfOpenMpi() {
    try {
      if (Boolean.TRUE.equals(field("mpi.MPI", "finalized"))) {
        return State.FINALIZED;
      }
      return Boolean.TRUE.equals(field("mpi.MPI", "initialized"))
          ? State.RUNNING
          : State.NOT_STARTED;
    } catch (ReflectiveOperationException | LinkageError e) {
      return State.NOT_STARTED;
    }
  }

  private Place place() throws ReflectiveOperationException {
    Place known = place;
    if (known != null) {
      return known;
    }
    JobEnvironment job = JobEnvironment.ofThisProcess();
    return openMpi ? new Place(job.rank(), job.size()) : askPlace();
  }

  @Override
  int rank() throws ReflectiveOperationException {
    return place().rank;
  }

  @Override
  int size() throws ReflectiveOperationException {
    return place().size;
  }

  @Override
  String device() {
    return Attributes.OTHER_LIBRARY
        + switch (library) {
          case OPEN_MPI -> "Open MPI";
          case FAST_MPJ -> "FastMPJ";
          default -> "mpi";
        };
  }

  @Override
  String jobId() {
    return JobEnvironment.ofThisProcess().runId();
  }

  @Override
  Channel channel(int tag) throws ReflectiveOperationException {
    if (duplicate == null) {
      duplicate = askWorld(openMpi ? "dup" : "clone");
    }
    return openMpi
        ? new OpenMpiChannel(this, duplicate, tag)
        : new ClonedWorld(this, duplicate, tag);
  }
}
