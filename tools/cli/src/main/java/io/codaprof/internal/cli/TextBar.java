package io.codaprof.internal.cli;

import java.io.PrintStream;
import java.util.function.LongSupplier;

/** A progress bar on one line of a terminal. Short work never shows it. */
final class TextBar implements Terminal.ProgressBar {
  private static final long DELAY_NANOS = 500_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int CELLS = 20;

  /** A line that wraps cannot be erased. */
  private static final int LONGEST_ACTIVITY = 36;

  private static final String ERASE_LINE = "\r\033[K";

  private final String activity;
  private final PrintStream screen;
  private final LongSupplier clock;
  private long nextDraw;
  private boolean visible;
  private boolean closed;

  TextBar(String activity, PrintStream screen, LongSupplier clock) {
    String plain = activity.replaceAll("\\p{Cc}", "?");
    this.activity =
        plain.length() <= LONGEST_ACTIVITY
            ? plain
            : plain.substring(0, LONGEST_ACTIVITY - 3) + "...";
    this.screen = screen;
    this.clock = clock;
    nextDraw = clock.getAsLong() + DELAY_NANOS;
  }

  @Override
  public synchronized void at(long done, long total) {
    long now = clock.getAsLong();
    if (closed || total <= 0 || now - nextDraw < 0) {
      return;
    }
    nextDraw = now + REDRAW_NANOS;
    int percent = (int) Math.max(0, Math.min(100, 100.0 * done / total));
    int full = percent * CELLS / 100;
    String cells = "#".repeat(full) + "-".repeat(CELLS - full);
    screen.print(ERASE_LINE + "[coda] " + activity + " [" + cells + "] " + percent + "%");
    visible = true;
  }

  /** Frees the line for a message. The bar returns below it. */
  synchronized void erase() {
    if (visible) {
      screen.print(ERASE_LINE);
      visible = false;
    }
  }

  @Override
  public synchronized void close() {
    erase();
    closed = true;
  }
}
