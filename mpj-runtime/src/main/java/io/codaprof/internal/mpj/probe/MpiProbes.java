package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.Log;
import io.codaprof.internal.meter.OwnWork;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * What instrumented MPJ calls. No failure in here reaches the application. A token is the {@link
 * OpenCall}, or null for a call that is not measured.
 *
 * <p>No probe is inlined, so the JIT compiles each once and not into every method of each rank's
 * MPJ. The same goes for their larger parts: the cost of compiling grows faster than a method, and
 * each first use of another kind of call would compile the whole again.
 */
public final class MpiProbes {
  private static final int NATIVE_HEADER_BYTES = 8;
  private static final MpiCall[] CALLS = MpiCall.values();
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private MpiProbes() {}

  /** Begins a call on this communicator or request, and returns its token. */
  @DontInline
  public static @Nullable Object enter(int call, Class<?> mpi, @Nullable Object subject) {
    OpenCall visit = null;
    try {
      OwnWork.beforeAllocating();
      visit = OpenCall.open(CALLS[call], mpi, subject);
      OwnWork.afterAllocating();
      if (visit != null) {
        visit.begin();
      }
    } catch (Throwable e) {
      failed(e);
    }
    return visit;
  }

  /** Gives the arguments of a send or receive. */
  @DontInline
  public static void message(
      @Nullable Object token, int count, @Nullable Object datatype, int peer, int tag) {
    try {
      // MPJ is about to throw if the datatype is null.
      if (token instanceof OpenCall visit && datatype != null) {
        OwnWork.beforeAllocating();
        visit.message(count, (Views.Datatype) datatype, peer, tag);
        OwnWork.afterAllocating();
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  /** Gives the arguments of a blocking probe. */
  @DontInline
  public static void probing(@Nullable Object token, int peer, int tag) {
    try {
      if (token instanceof OpenCall visit) {
        visit.probing(peer, tag);
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  /** Gives the requests of which a call waits for any one. */
  @DontInline
  public static void awaitingAny(@Nullable Object token, @Nullable Object @Nullable [] requests) {
    if (token instanceof OpenCall visit) {
      visit.awaitingAny(requests);
    }
  }

  /** Gives the arguments of a collective. */
  @DontInline
  public static void collective(@Nullable Object token, @Nullable Object[] arguments) {
    try {
      if (token instanceof OpenCall visit) {
        OwnWork.beforeAllocating();
        visit.collective(arguments);
        OwnWork.afterAllocating();
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  /** Ends a call that succeeded. */
  @DontInline
  public static void returned(@Nullable Object result, @Nullable Object token) {
    try {
      if (token instanceof OpenCall visit) {
        visit.succeeded(result);
      }
    } catch (Throwable e) {
      failed(e);
    }
    leave(token);
  }

  /** Ends a call. A second time does nothing. */
  @DontInline
  public static void leave(@Nullable Object token) {
    try {
      if (token instanceof OpenCall visit) {
        visit.close();
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  /** The device is about to send this buffer. */
  @DontInline
  public static void sending(@Nullable Object buffer) {
    try {
      BufferMeter meter = OpenCall.activeMeter();
      if (meter != null && buffer != null) {
        meter.sending((Views.Buffer) buffer);
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  /** The device is about to receive into this buffer. */
  @DontInline
  public static void receiving(@Nullable Object buffer) {
    meterArrival(buffer, 0);
  }

  /** The same for the native device, which counts its header as part of the buffer. */
  @DontInline
  public static void receivingNatively(@Nullable Object buffer) {
    meterArrival(buffer, NATIVE_HEADER_BYTES);
  }

  private static void meterArrival(@Nullable Object buffer, int headerBytes) {
    try {
      BufferMeter meter = OpenCall.activeMeter();
      if (meter != null && buffer != null) {
        meter.receiving((Views.Buffer) buffer, headerBytes);
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  /** This buffer is about to forget its contents. */
  @DontInline
  public static void clearing(Object buffer) {
    try {
      if (OpenCall.anyMeter()
          && ((Views.Buffer) buffer).codaState() instanceof IncomingSize arrival) {
        arrival.measure();
      }
    } catch (Throwable e) {
      failed(e);
    }
  }

  private static void failed(Throwable failure) {
    try {
      if (!WARNED.getAndSet(true)) {
        Log.warn("an MPI call could not be measured, so calls or bytes may be missing: " + failure);
      }
    } catch (Throwable e) {
      // Without the stack or memory to print, the next failure tries again.
      WARNED.set(false);
    }
  }
}
