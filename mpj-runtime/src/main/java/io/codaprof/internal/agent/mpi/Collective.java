package io.codaprof.internal.agent.mpi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one rank in a collective, as if each rank sent its contribution directly to every
 * rank that needs it, itself included. It never reads an argument that only the root must give.
 */
final class Collective {
  private final MpiCall call;
  private final @Nullable Object[] arguments;

  /** The arguments are those of MPJ's method, in its order. */
  Collective(MpiCall call, @Nullable Object[] arguments) {
    this.call = call;
    this.arguments = arguments;
  }

  /** The datatype that every rank must give. */
  Views.@Nullable Datatype datatype() {
    int index =
        switch (call) {
          case SCATTER -> 7;
          case SCATTERV -> 8;
          case ALLTOALLV -> 4;
          case REDUCE, ALLREDUCE, REDUCE_SCATTER, SCAN -> 5;
          default -> 3;
        };
    return (Views.Datatype) arguments[index];
  }

  int root() {
    return switch (call) {
      case BCAST, SCATTER, SCATTERV, GATHER, GATHERV, REDUCE -> number(arguments.length - 1);
      default -> MpiListener.NO_ROOT;
    };
  }

  long sent(int rank, int size) {
    return switch (call) {
      case BCAST, SCATTER -> rank == root() ? size * bytes(2, 3) : 0;
      case SCATTERV -> rank == root() ? total(2, 4, size) : 0;
      case GATHER, GATHERV -> bytes(2, 3);
      case ALLGATHER, ALLGATHERV, ALLTOALL -> size * bytes(2, 3);
      case ALLTOALLV -> total(2, 4, size);
      case REDUCE -> bytes(4, 5);
      case ALLREDUCE -> size * bytes(4, 5);
      case REDUCE_SCATTER -> total(4, 5, size);
      case SCAN -> (size - rank) * bytes(4, 5);
      default -> 0;
    };
  }

  long received(int rank, int size) {
    return switch (call) {
      case BCAST -> bytes(2, 3);
      case SCATTER -> bytes(6, 7);
      case SCATTERV -> bytes(7, 8);
      case GATHER -> rank == root() ? size * bytes(6, 7) : 0;
      case GATHERV -> rank == root() ? total(6, 8, size) : 0;
      case ALLGATHER, ALLTOALL -> size * bytes(6, 7);
      case ALLGATHERV -> total(6, 8, size);
      case ALLTOALLV -> total(7, 9, size);
      case REDUCE -> rank == root() ? size * bytes(4, 5) : 0;
      case ALLREDUCE -> size * bytes(4, 5);
      case REDUCE_SCATTER -> size * Datatypes.bytes(counts(4)[rank], type(5));
      case SCAN -> (rank + 1) * bytes(4, 5);
      default -> 0;
    };
  }

  private long bytes(int countIndex, int typeIndex) {
    return Datatypes.bytes(number(countIndex), type(typeIndex));
  }

  private long total(int countsIndex, int typeIndex, int size) {
    int[] counts = counts(countsIndex);
    long count = 0;
    for (int i = 0; i < size; i++) {
      count += counts[i];
    }
    return Datatypes.bytes(count, type(typeIndex));
  }

  private int number(int index) {
    return (Integer) Objects.requireNonNull(arguments[index]);
  }

  private int[] counts(int index) {
    return (int[]) Objects.requireNonNull(arguments[index]);
  }

  private Views.Datatype type(int index) {
    return (Views.Datatype) Objects.requireNonNull(arguments[index]);
  }
}
