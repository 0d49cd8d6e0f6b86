package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;

/** The bytes of a document, with a short look ahead and within the {@link Limits}. */
final class XmlBytes {
  static final int END = -1;

  private final InputStream in;
  private final long maxBytes;
  private final byte[] buffer = new byte[1 << 14];
  private int position;
  private int end;
  private boolean exhausted;

  // Of the bytes that have left the buffer.
  private long earlierBytes;
  private long earlierLines;

  private long tokenStart;

  XmlBytes(InputStream in, long maxBytes) {
    this.in = in;
    this.maxBytes = maxBytes;
  }

  /** The next byte without its sign, or {@link #END}. Small, so that the JIT inlines it. */
  int peek() throws IOException {
    return position < end ? buffer[position] & 0xff : peek(0);
  }

  int peek(int ahead) throws IOException {
    while (position + ahead >= end && !exhausted) {
      fill();
    }
    return position + ahead < end ? buffer[position + ahead] & 0xff : END;
  }

  /** Steps over bytes that have been peeked at. */
  void skip(int count) {
    position += count;
  }

  /** Steps over this text of single bytes, if it comes next. */
  boolean take(String text) throws IOException {
    for (int i = 0; i < text.length(); i++) {
      if (peek(i) != text.charAt(i)) {
        return false;
      }
    }
    position += text.length();
    return true;
  }

  /** Returns whether there was any white space. */
  boolean skipSpace() throws IOException {
    boolean any = false;
    for (int next = peek(); next <= ' ' && isSpace(next); next = peek()) {
      position++;
      any = true;
    }
    return any;
  }

  static boolean isSpace(int value) {
    return value == ' ' || value == '\n' || value == '\t' || value == '\r';
  }

  /** Notes that a tag or a number is complete. */
  void endToken() {
    tokenStart = earlierBytes + position;
  }

  long line() {
    long line = earlierLines + 1;
    for (int i = 0; i < position; i++) {
      if (buffer[i] == '\n') {
        line++;
      }
    }
    return line;
  }

  Unreadable malformed() {
    return exhausted
        ? new Unreadable(
            "is truncated or damaged: its XML breaks off in line "
                + line()
                + ". Copy or record it again.")
        : Unreadable.damaged("its XML is malformed in line " + line());
  }

  private void fill() throws IOException {
    earlierLines = line() - 1;
    earlierBytes += position;
    System.arraycopy(buffer, position, buffer, 0, end - position);
    end -= position;
    position = 0;
    if (earlierBytes - tokenStart > Limits.TOKEN_BYTES) {
      throw Unreadable.beyondLimit(
          "one tag or text has more than " + (Limits.TOKEN_BYTES >> 20) + " MiB");
    }
    if (earlierBytes > maxBytes) {
      throw Unreadable.beyondLimit("its XML has more than " + (maxBytes >> 30) + " GiB");
    }
    int count = in.read(buffer, end, buffer.length - end);
    exhausted = count < 0;
    end += Math.max(count, 0);
  }
}
