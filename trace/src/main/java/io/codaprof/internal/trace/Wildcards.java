package io.codaprof.internal.trace;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what the posted receives of one rank matched, which only their ends tell. One look
 * ahead settles a batch of them, so that time is not quadratic and memory stays bounded.
 */
public final class Wildcards {
  private static final int FIRST_BATCH = 256;
  private static final int LARGEST_BATCH = 1 << 17;
  private static final Match NEVER_ENDED = new Match(TraceEvent.ANY, TraceEvent.ANY);

  private record Match(int peer, int tag) {}

  /** Sees the posts and the ends of receives, and returns whether it wants more. */
  interface Observer {
    boolean see(boolean post, long request, int peer, int tag);
  }

  /** Shows what lies ahead in a log. */
  interface LookAhead {
    void scan(Observer observer) throws TraceException;
  }

  private final Map<Long, Match> settled = new HashMap<>();
  private int batch = FIRST_BATCH;
  private long postsPassed;

  /** What the post at the cursor matched, on any thread. Null for a wildcard that never ended. */
  public @Nullable Envelope envelopeOf(LogIndex log, StoredEvent post) throws TraceException {
    return envelopeOf(
        post.context,
        post.peer,
        post.tag,
        post.request,
        observer -> scan(log, post.time, observer));
  }

  @Nullable Envelope envelopeOf(int context, int peer, int tag, long request, LookAhead ahead)
      throws TraceException {
    if (request == TraceEvent.BLOCKING || !isWildcard(peer, tag)) {
      return new Envelope(peer, context, tag, false);
    }
    if (!settled.containsKey(request)) {
      settleFrom(request, ahead);
    }
    Match match = settled.remove(request);
    return match == null || match.equals(NEVER_ENDED)
        ? null
        : new Envelope(match.peer, context, match.tag, false);
  }

  /** Two passes, since another thread's block with the end may lie before that with the post. */
  private void settleFrom(long first, LookAhead ahead) throws TraceException {
    Set<Long> open = new HashSet<>(Set.of(first));
    ahead.scan(
        (post, request, peer, tag) -> {
          if (post && isWildcard(peer, tag) && request > first && !settled.containsKey(request)) {
            open.add(request);
          }
          return open.size() < batch;
        });
    postsPassed = 0;
    ahead.scan(
        (post, request, peer, tag) -> {
          if (post) {
            postsPassed += isWildcard(peer, tag) ? 1 : 0;
          } else if (open.remove(request)) {
            settled.put(request, new Match(peer, tag));
          }
          return !open.isEmpty();
        });
    open.forEach(request -> settled.put(request, NEVER_ENDED));
    if (postsPassed > 8L * batch) {
      batch = Math.min(LARGEST_BATCH, 4 * batch);
    }
  }

  private static boolean isWildcard(int peer, int tag) {
    return peer == TraceEvent.ANY || tag == TraceEvent.ANY;
  }

  private static void scan(LogIndex log, long from, Observer observer) throws TraceException {
    for (LogIndex.Block block : log.communicating) {
      if (block.head().last() >= from) {
        for (ThreadCursor event = new ThreadCursor(log, List.of(block)); event.next(); ) {
          boolean post = event.kind == EventKind.POST;
          if ((post || event.kind == EventKind.RECEIVED)
              && !observer.see(post, event.request, event.peer, event.tag)) {
            return;
          }
        }
      }
    }
  }
}
