package io.codaprof.internal.agent.probe;

import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.Ranks;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The class loader of instrumented code, which decides its rank. */
public final class Origin {
  private final WeakReference<ClassLoader> loader;
  private volatile @Nullable Measurement measurement;
  private final Queue<String> pendingDefinitions = new ConcurrentLinkedQueue<>();

  public Origin(ClassLoader loader) {
    this.loader = new WeakReference<>(loader);
  }

  /** Hands a model's definitions to the rank, as soon as that is known. */
  public void define(List<String> definitions) {
    pendingDefinitions.addAll(definitions);
    Measurement known = measurement;
    if (known != null) {
      handOver(known);
    }
  }

  /** Not for use in a transformer: it loads {@code mpi.MPI}, which would then escape the agent. */
  Measurement measurement() {
    Measurement known = measurement;
    if (known == null) {
      known = Ranks.of(Caller.mpjSeenBy(loader.get())).measurement();
      measurement = known;
      handOver(known);
    }
    return known;
  }

  private void handOver(Measurement rank) {
    for (String text = pendingDefinitions.poll(); text != null; text = pendingDefinitions.poll()) {
      rank.annotations().define(text);
    }
  }
}
