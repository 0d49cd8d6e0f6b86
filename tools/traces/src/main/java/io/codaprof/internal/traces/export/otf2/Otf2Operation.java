package io.codaprof.internal.traces.export.otf2;

/** The kind of a collective. */
public enum Otf2Operation {
  BARRIER(0),
  BCAST(1),
  GATHER(2),
  GATHERV(3),
  SCATTER(4),
  SCATTERV(5),
  ALLGATHER(6),
  ALLGATHERV(7),
  ALLTOALL(8),
  ALLTOALLV(9),
  ALLREDUCE(11),
  REDUCE(12),
  REDUCE_SCATTER(13),
  SCAN(14),
  CREATE_HANDLE(17);

  final int code;

  Otf2Operation(int code) {
    this.code = code;
  }

  public boolean hasRoot() {
    return switch (this) {
      case BCAST, GATHER, GATHERV, SCATTER, SCATTERV, REDUCE -> true;
      default -> false;
    };
  }
}
