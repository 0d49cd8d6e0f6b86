package io.codaprof.internal;

import com.glaforge.i18n.io.CharsetToolkit;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Turns the filters, models and machine files that users write into text. */
public final class TextFiles {
  /** For a message about text in which {@link #decode} has put U+FFFD for a byte. */
  public static final String NOT_UTF_8 = "this is not UTF-8. Save the file as UTF-8.";

  /** For a message about text with a NUL in it. */
  public static final String NOT_TEXT =
      "this is not text, or UTF-16 without a byte-order mark. Save it as UTF-8.";

  /** The library does not look at so many bytes at the end of its buffer. */
  private static final int UNSEEN_BYTES = 6;

  private TextFiles() {}

  /** Reads UTF-8, UTF-16 with a byte-order mark, which stays in the text, or the other charset. */
  public static String decode(byte[] bytes, Charset other) {
    byte[] padded = Arrays.copyOf(bytes, bytes.length + UNSEEN_BYTES);
    return new String(bytes, new CharsetToolkit(padded, other).guessEncoding());
  }
}
