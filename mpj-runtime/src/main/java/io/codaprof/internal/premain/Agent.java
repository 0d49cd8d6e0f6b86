package io.codaprof.internal.premain;

import io.codaprof.internal.agent.ApplicationTransformer;
import io.codaprof.internal.agent.tasks.ExecutorTransformer;
import io.codaprof.internal.mpj.JobAbort;
import io.codaprof.internal.mpj.Launch;
import io.codaprof.internal.mpj.probe.MainTransformer;
import io.codaprof.internal.mpj.probe.MpiTransformer;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;

/** Starts the agent. */
public final class Agent {
  private Agent() {}

  /** Called by {@code Premain}. */
  public static void start(String arguments, Instrumentation instrumentation) {
    if (!Ranks.startAgent(arguments)) {
      return;
    }
    BootResources.hide(instrumentation);
    if (!Ranks.isEnabled()) {
      return;
    }
    // Before the other settings are parsed: on JDK 25, a BigDecimal loads the fork-join classes.
    boolean carries = Settings.isOnInThisJvm(Setting.CARRY_TASKS, arguments);
    if (carries || Settings.isOnInThisJvm(Setting.TRACE, arguments)) {
      ExecutorTransformer.install(instrumentation, carries);
    }
    Settings settings;
    try {
      settings = Ranks.settings();
    } catch (SettingsException e) {
      // Where it must not end yet, the first probe of a rank refuses again, with its MPJ at hand.
      JobAbort.endJobUnlessAwaited(e.problems());
      settings = Settings.defaults();
    }
    ClassFileTransformer[] transformers = {
      new MpiTransformer(),
      new ApplicationTransformer(
          settings.selection(), Launch.program(), settings.get(Setting.TRACE)),
      new MainTransformer(Launch.program())
    };
    for (ClassFileTransformer each : transformers) {
      instrumentation.addTransformer(each);
    }
  }
}
