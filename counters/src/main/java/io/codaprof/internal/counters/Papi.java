package io.codaprof.internal.counters;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.events.NativeEvents.Unavailable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The installed {@code libpapi}. Hold {@link #LOCK} for all but {@link #read}. */
final class Papi {
  /** PAPI's tables are not safe for threads, and all copies of Coda share them. */
  static final Object LOCK = JvmShared.share("papi", new Object());

  static final int OK = 0;
  static final int INVALID = -1;
  static final int RUNNING = -10;
  static final int NOT_PERMITTED = -15;
  static final int NO_SET = -1;

  /** The component that counts for each thread. */
  static final int CPU = 0;

  private static final int PRESETS = 0x8000_0000;
  private static final int NATIVES = 0x4000_0000;
  private static final int NEXT = 0;
  private static final int FIRST = 1;

  // Places in PAPI_event_info_t and PAPI_component_info_t.
  private static final int SYMBOL = 4;
  private static final int LONG_DESCRIPTION = 1092;
  private static final int DISABLED_REASON = 512;
  private static final int INFO_BYTES = 1 << 15;

  private static final int RESERVED_SETS = 1024;

  private static @Nullable Papi loaded;

  private final Jna jna;
  private final long library;
  private final long read;

  private Papi(Jna jna, String file) throws Unavailable {
    this.jna = jna;
    library = jna.open(file);
    read = jna.symbol(library, "PAPI_read");
    if (jna.symbol(library, "PAPI_get_event_component") == 0) {
      throw new Unavailable(file + " is not PAPI 5 or later. Put that first on LD_LIBRARY_PATH.");
    }
    // PAPI accepts only the major and minor number of its own header.
    int result = INVALID;
    for (int version = 50; version < 100 && result == INVALID; version++) {
      result = call("PAPI_library_init", ((version / 10) << 24) | ((version % 10) << 16));
    }
    if (result > 0) {
      result = call("PAPI_thread_init", jna.symbol(0, "pthread_self"));
    }
    if (result != OK) {
      throw new Unavailable(
          file + " does not start: " + explain(result) + ". Ask papi_component_avail why.");
    }
  }

  static Papi load() throws Unavailable {
    if (loaded == null) {
      String file = SharedObjects.papi().orElse(null);
      if (file == null) {
        throw new Unavailable(
            "PAPI's events need libpapi.so, which is not installed. Install PAPI (on Debian,"
                + " libpapi-dev), or add its directory to LD_LIBRARY_PATH.");
      }
      loaded = new Papi(Jna.load(), file);
    }
    return loaded;
  }

  private int call(String function, Object... arguments) {
    return jna.callInt(jna.symbol(library, function), arguments);
  }

  String explain(int error) {
    return jna.string(jna.call(jna.symbol(library, "PAPI_strerror"), error));
  }

  /** Why PAPI counts nothing for threads; empty if it does. */
  String whyDisabled() {
    long info = jna.call(jna.symbol(library, "PAPI_get_component_info"), CPU);
    return info == 0 ? "it has no component" : jna.string(info + DISABLED_REASON).strip();
  }

  /** Null for a name that PAPI does not know. */
  @Nullable Integer codeOf(String name) {
    int[] code = {0};
    return call("PAPI_event_name_to_code", Jna.text(name), code) == OK ? code[0] : null;
  }

  int componentOf(int code) {
    return call("PAPI_get_event_component", code);
  }

  String descriptionOf(int code) {
    return info(code, LONG_DESCRIPTION);
  }

  private String info(int code, int field) {
    byte[] info = new byte[INFO_BYTES];
    return call("PAPI_get_event_info", code, info) == OK ? Jna.string(info, field).strip() : "";
  }

  /** The presets and the processor's native events, whether or not they can be opened. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    for (int kind : new int[] {PRESETS, NATIVES}) {
      int[] code = {kind};
      for (int step = FIRST; call("PAPI_enum_cmp_event", code, step, CPU) == OK; step = NEXT) {
        names.add(info(code[0], SYMBOL));
      }
    }
    return names;
  }

  /** Starts counting for the calling thread. Whatever the result, {@link #close} must follow. */
  int start(int[] set, int[] codes) {
    int result = call("PAPI_create_eventset", set);
    for (int i = 0; i < codes.length && result == OK; i++) {
      result = call("PAPI_add_event", set[0], codes[i]);
    }
    return result == OK ? call("PAPI_start", set[0]) : result;
  }

  /** The arguments are a set of the calling thread, and an array for its values. */
  int read(Object[] arguments) {
    return jna.callInt(read, arguments);
  }

  /** Any thread may close the set of one that has ended. */
  void close(int[] set) {
    if (set[0] != NO_SET) {
      call("PAPI_stop", set[0], 0L);
      call("PAPI_cleanup_eventset", set[0]);
      call("PAPI_destroy_eventset", set);
      set[0] = NO_SET;
    }
  }

  /** Grows PAPI's table of sets now, since it moves without a thought for threads that read. */
  void reserveSets() {
    long create = jna.symbol(library, "PAPI_create_eventset");
    long destroy = jna.symbol(library, "PAPI_destroy_eventset");
    int[][] sets = new int[RESERVED_SETS][];
    for (int i = 0; i < sets.length; i++) {
      sets[i] = new int[] {NO_SET};
      jna.call(create, sets[i]);
    }
    for (int[] set : sets) {
      jna.call(destroy, set);
    }
  }

  /** How many files the process may have open. */
  int descriptorLimit() {
    return jna.callInt(jna.symbol(0, "getdtablesize"));
  }
}
