package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.profile.RegionDef;
import java.util.Locale;

/** The MPI calls that Coda records. Each constant is the C name in capitals, without its prefix. */
public enum MpiCall {
  INIT("Init", Kind.INIT, Role.FUNCTION),
  FINALIZE("Finalize", Kind.FINALIZE, Role.FUNCTION),
  ABORT("Abort", Kind.PLAIN, Role.FUNCTION),
  BUFFER_ATTACH("Buffer_attach", Kind.PLAIN, Role.FUNCTION),
  BUFFER_DETACH("Buffer_detach", Kind.PLAIN, Role.FUNCTION),
  PACK("Pack", Kind.PLAIN, Role.FUNCTION),
  UNPACK("Unpack", Kind.PLAIN, Role.FUNCTION),

  SEND("Send", Kind.SEND, Role.POINT_TO_POINT),
  SSEND("Ssend", Kind.SEND, Role.POINT_TO_POINT),
  BSEND("Bsend", Kind.SEND, Role.POINT_TO_POINT),
  RSEND("Rsend", Kind.SEND, Role.POINT_TO_POINT),
  ISEND("Isend", Kind.SEND, Role.POINT_TO_POINT),
  ISSEND("Issend", Kind.SEND, Role.POINT_TO_POINT),
  IBSEND("Ibsend", Kind.SEND, Role.POINT_TO_POINT),
  IRSEND("Irsend", Kind.SEND, Role.POINT_TO_POINT),
  RECV("Recv", Kind.RECEIVE, Role.POINT_TO_POINT),
  IRECV("Irecv", Kind.RECEIVE, Role.POINT_TO_POINT),
  SENDRECV("Sendrecv", Kind.PLAIN, Role.POINT_TO_POINT),
  SENDRECV_REPLACE("Sendrecv_replace", Kind.PLAIN, Role.POINT_TO_POINT),
  PROBE("Probe", Kind.PROBE, Role.POINT_TO_POINT),
  IPROBE("Iprobe", Kind.PROBE, Role.POINT_TO_POINT),

  SEND_INIT("Send_init", Kind.PLAIN, Role.POINT_TO_POINT),
  SSEND_INIT("Ssend_init", Kind.PLAIN, Role.POINT_TO_POINT),
  BSEND_INIT("Bsend_init", Kind.PLAIN, Role.POINT_TO_POINT),
  RSEND_INIT("Rsend_init", Kind.PLAIN, Role.POINT_TO_POINT),
  RECV_INIT("Recv_init", Kind.PLAIN, Role.POINT_TO_POINT),
  START("Start", Kind.START, Role.POINT_TO_POINT),
  STARTALL("Startall", Kind.PLAIN, Role.POINT_TO_POINT),

  WAIT("Wait", Kind.COMPLETE, Role.POINT_TO_POINT),
  WAITALL("Waitall", Kind.PLAIN, Role.POINT_TO_POINT),
  WAITANY("Waitany", Kind.PLAIN, Role.POINT_TO_POINT),
  WAITSOME("Waitsome", Kind.PLAIN, Role.POINT_TO_POINT),
  TEST("Test", Kind.COMPLETE, Role.POINT_TO_POINT),
  TESTALL("Testall", Kind.PLAIN, Role.POINT_TO_POINT),
  TESTANY("Testany", Kind.PLAIN, Role.POINT_TO_POINT),
  TESTSOME("Testsome", Kind.PLAIN, Role.POINT_TO_POINT),
  CANCEL("Cancel", Kind.PLAIN, Role.FUNCTION),

  BARRIER("Barrier", Kind.MEETING, Role.BARRIER),
  BCAST("Bcast", Kind.COLLECTIVE, Role.ONE_TO_ALL),
  SCATTER("Scatter", Kind.COLLECTIVE, Role.ONE_TO_ALL),
  SCATTERV("Scatterv", Kind.COLLECTIVE, Role.ONE_TO_ALL),
  GATHER("Gather", Kind.COLLECTIVE, Role.ALL_TO_ONE),
  GATHERV("Gatherv", Kind.COLLECTIVE, Role.ALL_TO_ONE),
  REDUCE("Reduce", Kind.COLLECTIVE, Role.ALL_TO_ONE),
  ALLGATHER("Allgather", Kind.COLLECTIVE, Role.ALL_TO_ALL),
  ALLGATHERV("Allgatherv", Kind.COLLECTIVE, Role.ALL_TO_ALL),
  ALLTOALL("Alltoall", Kind.COLLECTIVE, Role.ALL_TO_ALL),
  ALLTOALLV("Alltoallv", Kind.COLLECTIVE, Role.ALL_TO_ALL),
  ALLREDUCE("Allreduce", Kind.COLLECTIVE, Role.ALL_TO_ALL),
  REDUCE_SCATTER("Reduce_scatter", Kind.COLLECTIVE, Role.ALL_TO_ALL),
  SCAN("Scan", Kind.COLLECTIVE, Role.OTHER_COLLECTIVE),

  COMM_SPLIT("Split", Kind.MEETING, Role.FUNCTION),
  COMM_CREATE("Create", Kind.MEETING, Role.FUNCTION),
  COMM_DUP("clone", Kind.MEETING, Role.FUNCTION),
  COMM_FREE("Free", Kind.PLAIN, Role.FUNCTION),
  CART_CREATE("Create_cart", Kind.MEETING, Role.FUNCTION),
  CART_SUB("Sub", Kind.MEETING, Role.FUNCTION),
  GRAPH_CREATE("Create_graph", Kind.MEETING, Role.FUNCTION),
  INTERCOMM_CREATE("Create_intercomm", Kind.MEETING, Role.FUNCTION),
  INTERCOMM_MERGE("Merge", Kind.MEETING, Role.FUNCTION);

  /** What the probes do for a call, besides timing it. */
  enum Kind {
    /** Nothing. Whatever it moves, it moves through calls of the other kinds. */
    PLAIN,
    INIT,
    FINALIZE,
    SEND,
    RECEIVE,
    PROBE,
    START,
    COMPLETE,
    COLLECTIVE,
    /** A collective without payload. */
    MEETING
  }

  /** Score-P's roles. */
  private static final class Role {
    static final String FUNCTION = RegionDef.ROLE_FUNCTION;
    static final String POINT_TO_POINT = "point2point";
    static final String BARRIER = "barrier";
    static final String ONE_TO_ALL = "one2all";
    static final String ALL_TO_ONE = "all2one";
    static final String ALL_TO_ALL = "all2all";
    static final String OTHER_COLLECTIVE = "other collective";
  }

  /** The name of MPJ's method. */
  final String method;

  final Kind kind;

  /** Whether the messages inside this call are the application's, and not MPJ's own. */
  final boolean pointToPoint;

  private final String role;

  MpiCall(String method, Kind kind, String role) {
    this.method = method;
    this.kind = kind;
    this.role = role;
    this.pointToPoint = role.equals(Role.POINT_TO_POINT);
  }

  boolean isCollective() {
    return kind == Kind.COLLECTIVE || kind == Kind.MEETING;
  }

  /** Whether no member can leave it before all have come. */
  boolean joinsAll() {
    return this == BARRIER || role.equals(Role.ALL_TO_ALL);
  }

  boolean isOneToAll() {
    return role.equals(Role.ONE_TO_ALL);
  }

  boolean isAllToOne() {
    return role.equals(Role.ALL_TO_ONE);
  }

  /** Whether it returns even if what it asks for has not happened. */
  boolean polls() {
    return this == IPROBE || this == TEST || this == TESTALL || this == TESTANY || this == TESTSOME;
  }

  /** Whether it waits for any one of an array of requests. */
  boolean awaitsAny() {
    return this == WAITANY || this == WAITSOME;
  }

  /** The place in {@link #values}. It never leaves this JVM. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }

  RegionDef region() {
    String name = "MPI_" + name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    return RegionDef.of(RegionDef.PARADIGM_MPI, name, role);
  }
}
