package io.codaprof.internal.record;

import io.codaprof.internal.ThreadRef;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Finds the recorder of the calling thread, and hands those of ended threads over to be folded.
 *
 * <p>It is a hash table on the thread's id and not a {@link ThreadLocal}, which is slower and which
 * the common pool erases between tasks. Lookups take no lock: a thread only needs to find the entry
 * that it made itself, and looks again under the lock when it does not.
 */
public final class Recorders {
  private static final int SMALLEST_TABLE = 256;
  private static final int LONGEST_HOLD_MILLIS = 1000;

  /** Gives each new recorder its meter. */
  public interface Meters {
    Meter of(Recorders rank, Recorder recorder);
  }

  private static final List<Recorders> OF_ALL_RANKS = new CopyOnWriteArrayList<>();

  public final RecordingContext context;

  private final Meters meters;
  private final ProcessFreezer freezer;
  private volatile Recorder[] table = new Recorder[SMALLEST_TABLE];
  private List<Recorder> unfolded = new ArrayList<>();
  private int keptByLastFold;
  private long started;
  private boolean frozen;
  private boolean anyFolded;
  private volatile Recorder initial;

  /** Records nothing, for a thread that begins while the heap is full. */
  private final Recorder nowhere;

  /** The calling thread becomes the initial one. */
  public Recorders(RecordingContext context, Meters meters, ProcessFreezer freezer) {
    this.context = context;
    this.meters = meters;
    this.freezer = freezer;
    this.initial = new Recorder(this, new ThreadRef(Thread.currentThread()), started++);
    nowhere = new Recorder(this, new ThreadRef(Thread.currentThread()), -1);
    nowhere.paused = true;
    unfolded.add(initial);
    insert(table, initial);
  }

  /** The recorders of each rank in this JVM whose profile is written. Reading takes no lock. */
  public static List<Recorders> ofAllRanks() {
    return OF_ALL_RANKS;
  }

  /** Adds these recorders to {@link #ofAllRanks}. */
  public void enlist() {
    OF_ALL_RANKS.add(this);
  }

  /** The recorder of the calling thread, which is made on its first call. */
  public Recorder current() {
    long id = ThreadRef.currentId();
    Recorder[] slots = table;
    Recorder recorder = slots[(int) id & (slots.length - 1)];
    if (recorder == null || recorder.ownerId != id) {
      recorder = slots[slotOf(slots, id)];
      if (recorder == null || recorder.ownerId != id) {
        return register(id);
      }
    }
    return recorder;
  }

  /** The recorder of the calling thread, if it has one. It takes no lock. */
  public @Nullable Recorder currentIfAny() {
    return find(ThreadRef.currentId());
  }

  /** The recorder of the thread with this id, if it has one. It takes no lock. */
  public @Nullable Recorder find(long id) {
    Recorder[] slots = table;
    Recorder recorder = slots[slotOf(slots, id)];
    return recorder != null && recorder.ownerId == id ? recorder : null;
  }

  /** Pauses or resumes the recording of all threads. */
  public synchronized void setPaused(boolean paused) {
    context.pauses.set(paused);
    for (Recorder each : unfolded) {
      each.pauses.noteSwitch();
    }
    Recorder own = currentIfAny();
    if (own != null) {
      own.followPauses();
    }
  }

  /** Whether any thread has entered a region. */
  public synchronized boolean anyRecorded() {
    return started > 1 || !initial.isEmpty();
  }

  public Recorder initial() {
    return initial;
  }

  public synchronized List<Recorder> unfolded() {
    List<Recorder> recorders = new ArrayList<>(unfolded.size());
    for (Recorder each : unfolded) {
      if (!each.handedOver) {
        recorders.add(each);
      }
    }
    return recorders;
  }

  public boolean isInitial(Recorder recorder) {
    return recorder == initial;
  }

  /** Makes the calling thread the initial one. */
  public synchronized void makeCurrentInitial() {
    Recorder own = current();
    initial = own == nowhere ? initial : own;
  }

  /**
   * The recorders that are not folded yet, the initial thread's first. None is folded until {@link
   * #thaw}, and new threads are held up only if memory is short.
   */
  synchronized List<Recorder> freeze() {
    frozen = true;
    List<Recorder> recorders = unfolded();
    recorders.remove(initial);
    recorders.add(0, initial);
    return recorders;
  }

  /** Whether a thread has been folded since the last time that this was asked. */
  public synchronized boolean takeAnyFolded() {
    boolean any = anyFolded;
    anyFolded = false;
    return any;
  }

  synchronized void thaw() {
    frozen = false;
    // A fold during the freeze had to keep the ended threads too.
    keptByLastFold = 0;
    notifyAll();
  }

  /**
   * Nothing is folded during a freeze, so a flood of new threads must not use the memory up
   * meanwhile.
   */
  private void awaitThaw() {
    boolean interrupted = false;
    for (int i = 0; i < LONGEST_HOLD_MILLIS && frozen && context.budget.isHalfUsed(); i++) {
      try {
        wait(1);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Recorder register(long id) {
    awaitThaw();
    Recorder known = table[slotOf(table, id)];
    try {
      return known != null ? known : add(new ThreadRef(Thread.currentThread()));
    } catch (OutOfMemoryError heapIsFull) {
      return nowhere;
    }
  }

  /** The recorder of a thread that has samples, and perhaps none yet. Any thread may call it. */
  public synchronized Recorder adopt(ThreadRef thread) {
    Recorder known = table[slotOf(table, thread.id)];
    return known != null ? known : add(thread);
  }

  /** Slots that hold the recorders not yet folded, for reading only. It takes no lock. */
  public @Nullable Recorder[] slots() {
    return table;
  }

  private Recorder add(ThreadRef thread) {
    // Doubling keeps the search for ended threads at a constant cost for each new one.
    boolean needsMemory = unfolded.size() >= 2 * keptByLastFold && context.budget.isHalfUsed();
    if (needsMemory || unfolded.size() * 2 >= table.length) {
      makeRoom();
    }
    Recorder recorder = new Recorder(this, thread, started++);
    unfolded.add(recorder);
    insert(table, recorder);
    return recorder;
  }

  Meter newMeter(Recorder recorder) {
    return meters.of(this, recorder);
  }

  // Folding under the lock holds new threads back, so that they cannot outrun it.
  private void makeRoom() {
    List<Recorder> kept = new ArrayList<>();
    for (Recorder recorder : unfolded()) {
      boolean canWait = recorder.awaitsSamples && !context.budget.isHalfUsed();
      if (frozen || recorder == initial || recorder.owner.isAlive() || canWait) {
        kept.add(recorder);
      } else {
        anyFolded = true;
        freezer.fold(recorder);
        // The heap may run out before the list is replaced.
        recorder.handedOver = true;
      }
    }
    Recorder[] slots =
        new Recorder[Math.max(SMALLEST_TABLE, Integer.highestOneBit(kept.size()) * 8)];
    for (Recorder recorder : kept) {
      insert(slots, recorder);
    }
    unfolded = kept;
    keptByLastFold = kept.size();
    table = slots;
  }

  private static void insert(Recorder[] slots, Recorder recorder) {
    slots[slotOf(slots, recorder.ownerId)] = recorder;
  }

  /** The slot of the thread, or the free one where it belongs. */
  private static int slotOf(Recorder[] slots, long thread) {
    int id = (int) thread;
    int mask = slots.length - 1;
    int step = ((id * 0x9E3779B1) >>> 12) | 1;
    for (int slot = id & mask; ; slot = (slot + step) & mask) {
      Recorder recorder = slots[slot];
      if (recorder == null || recorder.ownerId == thread) {
        return slot;
      }
    }
  }
}
