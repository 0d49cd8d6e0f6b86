package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * Makes well-formed XML of what CUBE's own lexer accepts, namely bare ampersands and control
 * characters. It also bounds what the parser can buffer.
 */
final class LenientText extends Reader {
  private static final int LOOKAHEAD = 16;
  private static final Pattern REFERENCE =
      Pattern.compile("&(amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);");

  private final Reader in;
  private final long maxCharacters;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int end;
  private int owedEscape;
  private boolean exhausted;
  private boolean inCdata;
  private long total;
  private long tokenStart;

  LenientText(InputStream bytes, long maxCharacters) throws IOException {
    in = new InputStreamReader(bytes, StandardCharsets.UTF_8);
    this.maxCharacters = maxCharacters;
    fill();
    position = ahead("\uFEFF") ? 1 : 0;
  }

  /** Notes that a tag or a number is complete. */
  void endToken() {
    tokenStart = total;
  }

  @Override
  public int read(char[] into, int offset, int wanted) throws IOException {
    int count = 0;
    while (count < wanted) {
      if (owedEscape > 0) {
        into[offset + count++] = "amp;".charAt(4 - owedEscape--);
        continue;
      }
      if (end - position < LOOKAHEAD && !exhausted) {
        fill();
      }
      if (position == end) {
        break;
      }
      into[offset + count++] = repaired(buffer[position]);
      position++;
    }
    total += count;
    if (total - tokenStart > Limits.TOKEN_CHARACTERS) {
      throw Unreadable.beyondLimit(
          "one tag or text has more than " + (Limits.TOKEN_CHARACTERS >> 20) + " MiB");
    }
    if (total > maxCharacters) {
      throw Unreadable.beyondLimit("its XML has more than " + (maxCharacters >> 30) + " GiB");
    }
    return count == 0 && wanted > 0 ? -1 : count;
  }

  private char repaired(char c) {
    if (inCdata) {
      inCdata = !(c == ']' && ahead("]]>"));
    } else if (c == '<') {
      inCdata = ahead("<![CDATA[");
    } else if (c == '&'
        && !REFERENCE
            .matcher(new String(buffer, position, Math.min(LOOKAHEAD, end - position)))
            .lookingAt()) {
      owedEscape = 4;
    }
    // NUL stays, and fails: it marks a hole in the file.
    return c > 0 && c < ' ' && c != '\n' && c != '\t' && c != '\r' ? '\uFFFD' : c;
  }

  private boolean ahead(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (position + i >= end || buffer[position + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private void fill() throws IOException {
    System.arraycopy(buffer, position, buffer, 0, end - position);
    end -= position;
    position = 0;
    while (end < LOOKAHEAD && !exhausted) {
      int count = in.read(buffer, end, buffer.length - end);
      exhausted = count < 0;
      end += Math.max(count, 0);
    }
  }

  /** Whether the parser has been given everything. */
  boolean isAtEnd() {
    return exhausted && position == end;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
