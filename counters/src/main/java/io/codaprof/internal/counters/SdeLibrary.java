package io.codaprof.internal.counters;

import io.codaprof.internal.events.EventSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One copy of PAPI 7's {@code libsde} in this process, through its interface for tools. {@code
 * libpapi} is no help: it sees only a copy that was global when it started, and does not tell a
 * long from a double or a pointer. Thread-safe.
 */
final class SdeLibrary {
  static final String READ = "sde_ti_read_counter";

  // Places in sde_counter_t, and their values.
  private static final int NAME = 8;
  private static final int CLASS = 24;
  private static final int GROUP_MEMBERS = 32;
  private static final int GROUP_OPERATOR = 40;
  private static final int TYPE = 60;
  private static final int MODE = 64;
  private static final int COUNTER_BYTES = 68;
  private static final int VARIABLE = 0x3;
  private static final int CALLBACK = 0x4;
  private static final int GROUP = 0x2000;
  private static final int INSTANT = 0x10;
  private static final int DOUBLE = 2;

  private static final Object[] NO_ARGUMENTS = {};

  /** One registration of an event whose value is a number. */
  final class Counter {
    final EventSource.Definition definition;
    final boolean mayBlock;
    private final long[] value = {0};
    private final Object[] id;
    private final Object[] idAndValue;

    private Counter(int id, EventSource.Definition definition, boolean mayBlock) {
      this.definition = definition;
      this.mayBlock = mayBlock;
      this.id = new Object[] {id};
      idAndValue = new Object[] {id, value};
    }

    /** NaN once the library has withdrawn it. */
    synchronized double read() {
      if (jna.call(name, id) == 0 || jna.callInt(read, idAndValue) != 0) {
        return Double.NaN;
      }
      return definition.integral() ? (double) value[0] : Double.longBitsToDouble(value[0]);
    }
  }

  final long read;
  private final Jna jna;
  private final long handle;
  private final long name;
  private final long count;
  private Map<String, Counter> counters = Map.of();
  private int listed;

  SdeLibrary(Jna jna, long handle) {
    this.jna = jna;
    this.handle = handle;
    read = jna.symbol(handle, READ);
    name = jna.symbol(handle, "sde_ti_get_event_name");
    count = jna.symbol(handle, "sde_ti_get_num_reg_events");
  }

  int registrations() {
    return jna.callInt(count, NO_ARGUMENTS);
  }

  /** By name, the latest registration of each event. */
  synchronized Map<String, Counter> counters() {
    int now = registrations();
    if (now != listed) {
      Map<String, Counter> all = new LinkedHashMap<>(counters);
      for (int id = 0; id < now; id++) {
        add(id, all);
      }
      counters = all;
      listed = now;
    }
    return counters;
  }

  private void add(int id, Map<String, Counter> all) {
    long nameAddress = jna.call(name, id);
    String event = jna.string(nameAddress);
    int cut = event.indexOf("::");
    // The quantiles of a recorder are pointers, to values of a type that only the library knows.
    if (cut < 0 || event.matches(".*[^:]:(MIN|Q1|MED|Q3|MAX)")) {
      return;
    }
    long owner = call("papi_sde_init", Jna.text(event.substring(0, cut)));
    long address = call("papi_sde_get_counter_handle", owner, Jna.text(event.substring(cut + 2)));
    if (address == 0) {
      return;
    }
    ByteBuffer fields = memory(address, COUNTER_BYTES);
    int kind = fields.getInt(CLASS);
    boolean knownLayout = fields.getInt(0) == id && fields.getLong(NAME) == nameAddress;
    if (knownLayout && (kind & (VARIABLE | CALLBACK | GROUP)) != 0) {
      // A group has the type and mode of its members, and an extreme is no delta.
      boolean extreme = kind == GROUP && fields.getInt(GROUP_OPERATOR) != 0;
      while (fields.getInt(CLASS) == GROUP) {
        fields = memory(memory(fields.getLong(GROUP_MEMBERS), Long.BYTES).getLong(), COUNTER_BYTES);
      }
      EventSource.Definition definition =
          new EventSource.Definition(
              "sde:::" + event,
              jna.string(call("sde_ti_get_event_description", id)),
              "occ",
              fields.getInt(TYPE) < DOUBLE,
              extreme || (fields.getInt(MODE) & INSTANT) != 0,
              false,
              EventSource.Scope.JVM);
      all.put(definition.name(), new Counter(id, definition, (kind & VARIABLE) == 0));
    }
  }

  private ByteBuffer memory(long address, int length) {
    return ByteBuffer.wrap(jna.bytes(address, length)).order(ByteOrder.nativeOrder());
  }

  private long call(String function, Object... arguments) {
    long address = jna.symbol(handle, function);
    return address == 0 ? 0 : jna.call(address, arguments);
  }
}
