package io.codaprof.internal.agent.probe;

import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.Ranks;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Finds the rank of instrumented code, which its class loader decides. */
public final class LoaderRanks {
  private record Definition(WeakReference<ClassLoader> loader, String text) {}

  private static final RecentLoaders<Measurement> KNOWN = new RecentLoaders<>();
  private static final Queue<Definition> PENDING = new ConcurrentLinkedQueue<>();

  private LoaderRanks() {}

  /** Hands a model's definitions to the loader's rank, as soon as that is known. */
  public static void define(ClassLoader loader, List<String> definitions) {
    for (String text : definitions) {
      PENDING.add(new Definition(new WeakReference<>(loader), text));
    }
    Measurement known = definitions.isEmpty() ? null : KNOWN.get(loader);
    if (known != null) {
      handOver(loader, known);
    }
  }

  /** Not for use in a transformer: it loads {@code mpi.MPI}, which would then escape the agent. */
  static Measurement of(ClassLoader loader) {
    Measurement known = KNOWN.get(loader);
    if (known == null) {
      known = Ranks.of(Caller.mpjSeenBy(loader)).measurement();
      KNOWN.put(loader, known);
    }
    handOver(loader, known);
    return known;
  }

  private static void handOver(ClassLoader loader, Measurement rank) {
    for (Iterator<Definition> all = PENDING.iterator(); all.hasNext(); ) {
      Definition each = all.next();
      if (each.loader.refersTo(loader)) {
        rank.annotations().define(each.text);
        all.remove();
      } else if (each.loader.refersTo(null)) {
        all.remove();
      }
    }
  }
}
