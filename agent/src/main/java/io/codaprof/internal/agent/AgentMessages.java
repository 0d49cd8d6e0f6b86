package io.codaprof.internal.agent;

import io.codaprof.internal.Log;
import io.codaprof.internal.Warnings;
import io.codaprof.internal.filter.CodeSelection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the agent says about classes and methods: once for a JVM, though each rank loads them. */
final class AgentMessages {
  private final CodeSelection selection;
  private final Warnings warnings = new Warnings();
  private final Set<String> explained = ConcurrentHashMap.newKeySet();

  AgentMessages(CodeSelection selection) {
    this.selection = selection;
  }

  /** Gives the fate of a class, if the user asked for it. */
  void explainClass(String name, String fate) {
    if (selection.explainsClass(name)) {
      explain(name, fate);
    }
  }

  /** Gives the fate of a method, if the user asked for it. */
  void explainMethod(String name, String fate) {
    if (selection.explainsMethod(name)) {
      explain(name, fate);
    }
  }

  private void explain(String name, String fate) {
    if (explained.add(name + fate)) {
      Log.info(name + ": " + fate);
    }
  }

  /** Reports an annotation that has no effect. */
  void ignored(String annotation, String reason) {
    if (warnings.isFirst(annotation)) {
      warnings.print(annotation + " is ignored: " + reason + ".");
    }
  }

  /** Reports something that should have been measured and is not. */
  void cannotMeasure(String name, String reason) {
    if (warnings.isFirst(name)) {
      warnings.print(name + " is not measured and runs unchanged: " + reason + ".");
    }
  }
}
