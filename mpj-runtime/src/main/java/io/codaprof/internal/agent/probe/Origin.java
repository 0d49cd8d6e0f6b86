package io.codaprof.internal.agent.probe;

import io.codaprof.internal.record.Caller;
import io.codaprof.internal.record.Measurement;
import io.codaprof.internal.record.Ranks;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** The class loader of instrumented code, which decides its rank. */
public final class Origin {
  private final WeakReference<ClassLoader> loader;
  private volatile @Nullable Measurement measurement;

  public Origin(ClassLoader loader) {
    this.loader = new WeakReference<>(loader);
  }

  /** Not for use in a transformer: it loads {@code mpi.MPI}, which would then escape the agent. */
  Measurement measurement() {
    Measurement known = measurement;
    if (known == null) {
      known = Ranks.of(Caller.mpjSeenBy(loader.get())).measurement();
      measurement = known;
    }
    return known;
  }
}
