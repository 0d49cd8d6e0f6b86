package io.codaprof.internal.counters;

import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.NativeEvents.Unavailable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** An event of PAPI's that has been tried out. Hold {@link Papi#LOCK} to make one. */
record PapiEvent(EventSource.Definition definition, int code) {
  /** These happen only in the kernel, which PAPI leaves out by default. They would read 0. */
  private static final String IN_KERNEL =
      "(PERF::)?(PERF_COUNT_SW_)?(CS|(CONTEXT|CGROUP)[-_]SWITCHES|(CPU[-_])?MIGRATIONS)(:.*)?";

  private static final String CLOCK = "(PERF::)?(PERF_COUNT_SW_)?(TASK|CPU)[-_]CLOCK(:.*)?";
  private static final String SEE_LIST = " `coda avail` lists the events that work here.";

  static PapiEvent of(Papi papi, String name) throws Unavailable {
    Integer code = papi.codeOf(withKernel(name));
    if (code == null || papi.componentOf(code) != Papi.CPU) {
      throw unknown(papi, name, code != null);
    }
    int result = tryOut(papi, code);
    if (result == Papi.NOT_PERMITTED) {
      throw new Unavailable("Linux does not let this user count '" + name + "'. " + permission());
    } else if (result != Papi.OK) {
      throw new Unavailable(
          "this machine cannot count '"
              + name
              + "' (PAPI: "
              + papi.explain(result)
              + "). Processors differ, and virtual machines often have no hardware counters."
              + SEE_LIST);
    }
    String unit = name.toUpperCase(Locale.ROOT).matches(CLOCK) ? "ns" : "occ";
    return new PapiEvent(
        new EventSource.Definition(
            name, papi.descriptionOf(code), unit, true, false, false, EventSource.Scope.THREAD),
        code);
  }

  /** The codes of events that can be counted at the same time. */
  static int[] together(Papi papi, List<PapiEvent> events) throws Unavailable {
    int[] codes = new int[0];
    StringBuilder before = new StringBuilder();
    for (PapiEvent event : events) {
      codes = Arrays.copyOf(codes, codes.length + 1);
      codes[codes.length - 1] = event.code;
      int result = tryOut(papi, codes);
      if (result != Papi.OK) {
        throw new Unavailable(
            "'"
                + event.definition.name()
                + "' cannot be counted together with "
                + before
                + " (PAPI: "
                + papi.explain(result)
                + "). Divide the events among several runs.");
      }
      before.append(before.isEmpty() ? "" : ", ").append(event.definition.name());
    }
    return codes;
  }

  /** The name under which PAPI really counts the event. */
  static String withKernel(String name) throws Unavailable {
    String upper = name.toUpperCase(Locale.ROOT);
    if (!upper.matches(IN_KERNEL) || upper.matches(".*:K(=1)?(:.*)?")) {
      return name;
    } else if (upper.matches(".*:[UKH](=\\w*)?(:.*)?")) {
      throw new Unavailable(
          "'" + name + "' would always be 0, as it happens in the kernel. Drop its qualifiers.");
    }
    return name + ":u=1:k=1";
  }

  private static int tryOut(Papi papi, int... codes) {
    int[] set = {Papi.NO_SET};
    int result = papi.start(set, codes);
    papi.close(set);
    // The events are open by then, and this thread already counts for another rank.
    return result == Papi.RUNNING ? Papi.OK : result;
  }

  private static Unavailable unknown(Papi papi, String name, boolean ofOtherComponent) {
    String disabled = papi.whyDisabled();
    if (!disabled.isEmpty()) {
      return new Unavailable(
          "PAPI counts nothing on this machine: "
              + disabled
              + ". A processor that is newer than PAPI needs a newer PAPI. "
              + permission());
    }
    return new Unavailable(
        (ofOtherComponent
                ? "'" + name + "' is not counted for each thread, so it fits no call path."
                : "PAPI does not know the event '" + name + "'.")
            + SEE_LIST);
  }

  private static String permission() {
    return "kernel.perf_event_paranoid is "
        + SharedObjects.read("/proc/sys/kernel/perf_event_paranoid").strip()
        + "; counting needs at most 2, and in the kernel, as for context switches, at most 1. Ask"
        + " the administrator for that or for CAP_PERFMON, or leave the event out.";
  }
}
