package io.codaprof.internal.trace;

/** What a receive must match. The messages of a collective never meet the program's own. */
public record Envelope(int sender, int context, int tag, boolean collective) {
  public static Envelope of(int sender, TraceEvent.Send send) {
    return new Envelope(sender, send.context(), send.tag(), false);
  }

  public static Envelope of(TraceEvent.Probe probe) {
    return new Envelope(probe.peer(), probe.context(), probe.tag(), false);
  }

  @SuppressWarnings("EnumOrdinal") // As a tag, it keeps unlike collectives from matching.
  public static Envelope of(int sender, TraceEvent.Collective part) {
    return new Envelope(sender, part.group().context(), part.operation().ordinal(), true);
  }
}
