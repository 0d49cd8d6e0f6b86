package io.codaprof.internal.rank;

import io.codaprof.internal.Log;
import io.codaprof.internal.Privileged;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.meter.Counters;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.record.Estimator;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.util.IdentityHashMap;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The ranks of this JVM, by the class loader of their MPJ. */
public final class Ranks {
  private static final IdentityHashMap<@Nullable ClassLoader, RankLifecycle> BY_MPJ =
      new IdentityHashMap<>();

  /** The events of ranks that do not measure, or not yet. */
  private static final IdentityHashMap<@Nullable ClassLoader, EventRegistry> UNMEASURED =
      new IdentityHashMap<>();

  private static @Nullable RankLifecycle unattributable;
  private static @Nullable RankLifecycle switchedOff;
  private static volatile @Nullable Boolean enabled;
  private static @Nullable Settings settings;
  private static volatile @Nullable String agentArguments;

  private Ranks() {}

  /** The rank of code that sees this MPJ, or none. The first call for a rank starts measuring. */
  public static synchronized RankLifecycle of(@Nullable ClassLoader mpj) {
    if (!isEnabled()) {
      switchedOff = switchedOff != null ? switchedOff : unwritten();
      return switchedOff;
    }
    RankLifecycle known = BY_MPJ.get(mpj);
    if (known != null) {
      return known;
    }
    if (mpj == null && !BY_MPJ.isEmpty()) {
      return BY_MPJ.size() == 1 ? BY_MPJ.values().iterator().next() : unattributable();
    }
    RankLifecycle rank = BY_MPJ.remove(null);
    if (rank != null && mpj != null) {
      rank.bind(mpj);
    } else {
      rank = start(mpj);
      rank.measurement().recorders().enlist();
    }
    BY_MPJ.put(mpj, rank);
    return rank;
  }

  /** False under {@code CODA_ENABLE=off}, whatever the other settings are. */
  public static boolean isEnabled() {
    Boolean known = enabled;
    if (known == null) {
      known =
          new Privileged<Boolean>() {
            @Override
            public Boolean run() {
              String arguments = agentArguments;
              return Settings.isOnInThisJvm(Setting.ENABLE, arguments == null ? "" : arguments);
            }
          }.call();
      enabled = known;
    }
    return known;
  }

  /** The events of that rank. In a JVM that does not measure, this does not make it start. */
  public static synchronized EventRegistry events(@Nullable ClassLoader mpj) {
    return BY_MPJ.isEmpty() ? unmeasured(mpj) : of(mpj).measurement().events();
  }

  private static EventRegistry unmeasured(@Nullable ClassLoader mpj) {
    if (mpj == null && UNMEASURED.size() == 1) {
      return UNMEASURED.values().iterator().next();
    }
    EventRegistry events = UNMEASURED.get(mpj);
    if (events == null) {
      events = UNMEASURED.remove(null);
      events = events == null ? new EventRegistry() : events;
      UNMEASURED.put(mpj, events);
    }
    return events;
  }

  /** Takes the agent's arguments. False if the agent is on the command line twice. */
  public static synchronized boolean startAgent(String arguments) {
    if (agentArguments != null) {
      Log.warn("the agent is attached twice; the second one and its arguments are ignored.");
      return false;
    }
    agentArguments = arguments;
    enabled = Settings.isOnInThisJvm(Setting.ENABLE, arguments);
    return true;
  }

  /** Takes no lock, since the thread that starts a rank may wait for the one that asks. */
  public static boolean hasAgent() {
    return agentArguments != null;
  }

  /** The settings of all ranks in this JVM. */
  public static synchronized Settings settings() throws SettingsException {
    if (settings == null) {
      Settings read = Settings.ofThisJvm(agentArguments == null ? "" : agentArguments);
      Counters.check(read);
      settings = read;
    }
    return settings;
  }

  private static RankLifecycle start(@Nullable ClassLoader mpj) {
    return new Privileged<RankLifecycle>() {
      @Override
      public RankLifecycle run() {
        return attach(mpj);
      }
    }.call();
  }

  private static RankLifecycle attach(@Nullable ClassLoader mpj) {
    Finalizer finalizer = service(Finalizer.class);
    try {
      return finalizer.attach(
          new Measurement(
              settings(),
              service(Strategies.class),
              unmeasured(mpj),
              service(Estimator.Provider.class).create(settings(), hasAgent()),
              finalizer.tracing(settings())),
          mpj);
    } catch (SettingsException e) {
      finalizer.refuse(e.problems(), mpj);
      return unwritten();
    }
  }

  private static RankLifecycle unattributable() {
    if (unattributable == null) {
      Log.warn(
          "code that does not see MPJ defined a region while several ranks share this JVM, so its"
              + " rank is unknown and it is left out. Put that code on the application's -cp.");
      unattributable = unwritten();
    }
    return unattributable;
  }

  /** A rank whose regions work but are never written. */
  private static RankLifecycle unwritten() {
    Measurement measurement = new Measurement(Settings.defaults(), service(Strategies.class));
    return new RankLifecycle() {
      @Override
      public Measurement measurement() {
        return measurement;
      }

      @Override
      public void bind(ClassLoader mpj) {}

      @Override
      public void finish() {}
    };
  }

  private static <T> T service(Class<T> type) {
    for (T provider : ServiceLoader.load(type, Ranks.class.getClassLoader())) {
      return provider;
    }
    throw new IllegalStateException(
        "Coda is incomplete: no "
            + type.getSimpleName()
            + " on the class path. Use coda.jar (io.codaprof:mpj-runtime), and keep its META-INF/services"
            + " when you repackage it.");
  }
}
