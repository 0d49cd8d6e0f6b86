import java.util.*;

/** A program that catches the end of its stack or heap goes on. */
public class Exhaustion extends Steps {
  static final Object LOCK = new Object();
  static List<long[]> cache;
  static int open;

  static void recurse() {
    open++;
    try {
      synchronized (LOCK) {
        recurse();
      }
    } finally {
      open--;
    }
  }

  static int firstCalledAtTheEnd(int n) {
    synchronized (LOCK) {
      while (n > 3) n--;
    }
    return n;
  }

  /** Tries again on each level, so some try has room for the call but not for a probe. */
  static int climbBack() {
    try {
      return climbBack();
    } catch (StackOverflowError e) {
      return firstCalledAtTheEnd(9);
    }
  }

  static void add() {
    cache.add(new long[work(20)]);
  }

  static int firstCalledWhenFull(int n) {
    while (n > 3) n--;
    return n;
  }

  static int fillHeap() {
    cache = new LinkedList<>();
    try {
      while (true) add();
    } catch (OutOfMemoryError full) {
      int result = firstCalledWhenFull(9);
      cache = null;
      return result;
    }
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 3; i++) {
      runToEnd(new Thread(null, () -> attempt("stack", Exhaustion::recurse), "deep", 300_000));
      show("open", open);
    }
    runToEnd(new Thread(null, () -> show("climbed", climbBack()), "deep", 300_000));
    show("later", firstCalledAtTheEnd(8));
    attempt("array", () -> show("length", new long[Integer.MAX_VALUE - work(9)].length));
    show("heap", fillHeap());
    show("afterwards", work(5));
  }
}
