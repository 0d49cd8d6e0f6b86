package io.codaprof.internal.mpj;

import io.codaprof.internal.snapshot.MpiOperation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one rank has under way in MPI. Any thread may ask, and the rank's own are not held up. */
public interface MpiActivity {
  /** The call that the thread was in a moment ago, if any. */
  @Nullable PendingCall callOf(Thread thread);

  /** Adds the requests that the program has not completed, and says whether those are all. */
  boolean listRequests(List<MpiOperation> requests);

  /** Adds how many collectives have begun in each context, and says whether those are all. */
  boolean countCollectives(Map<Integer, Long> begun);
}
