package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.DontInline;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one rank in a collective, as if each rank sent its contribution directly to every
 * rank that needs it, itself included. It never reads an argument that only the root must give.
 */
public final class Collective {
  private final MpiCall call;
  private final @Nullable Object[] arguments;
  private @Nullable BufferMeter meter;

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

  /** Begins to meter the messages if the arguments do not tell their size. */
  @Nullable BufferMeter meterIfOpaque() {
    Views.Datatype type = datatype();
    meter = type != null && Datatypes.isOpaque(type.codaBaseType()) ? new BufferMeter(type) : null;
    return meter;
  }

  /** The size of one rank's piece. For opaque data it is an estimate from the bytes moved. */
  long piece(int rank, int size, long sent, long received) {
    if (meter != null) {
      int others = Math.max(1, size - 1);
      return switch (call) {
        case SCATTER, SCATTERV -> rank == root() ? sent / others : Math.max(0, received - sent);
        case GATHER, GATHERV -> rank == root() ? received / others : Math.max(0, sent - received);
        case ALLGATHER, ALLGATHERV -> received / others;
        case ALLTOALL, ALLTOALLV, REDUCE_SCATTER -> sent / others;
        default -> sent > 0 ? meter.meanSent() : received;
      };
    }
    return switch (call) {
      case SCATTER -> bytes(6, 7);
      case SCATTERV -> bytes(7, 8);
      case REDUCE, ALLREDUCE, SCAN -> bytes(4, 5);
      case ALLTOALLV, REDUCE_SCATTER -> 0;
      default -> bytes(2, 3);
    };
  }

  /** The size of each member's piece, if they can differ and this rank knows them, or none. */
  int[] pieces(int rank, int size) {
    int known = meter == null && (root() == MpiListener.NO_ROOT || root() == rank) ? size : 0;
    return switch (call) {
      case SCATTERV, ALLTOALLV -> sizes(2, 4, known);
      case GATHERV, ALLGATHERV -> sizes(6, 8, known);
      case REDUCE_SCATTER -> sizes(4, 5, known);
      default -> new int[0];
    };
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

  @DontInline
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

  private int[] sizes(int countsIndex, int typeIndex, int size) {
    int[] sizes = new int[size];
    for (int i = 0; i < size; i++) {
      long bytes = Datatypes.bytes(counts(countsIndex)[i], type(typeIndex));
      sizes[i] = (int) Math.min(bytes, Integer.MAX_VALUE);
    }
    return sizes;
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
