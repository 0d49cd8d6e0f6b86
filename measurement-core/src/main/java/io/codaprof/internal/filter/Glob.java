package io.codaprof.internal.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A pattern as {@code fnmatch} reads it with no flags. Immutable. */
public final class Glob {
  // A token is a character or one of these. The sets count down from FIRST_SET.
  private static final int STAR = -1;
  private static final int ANY = -2;
  private static final int FIRST_SET = -3;

  /** The plain text before the first wildcard, which turns most names away at once. */
  private final String head;

  private final int[] tokens;
  private final List<Bracket> sets = new ArrayList<>();

  public Glob(String pattern) {
    StringBuilder plain = new StringBuilder();
    int[] parsed = new int[pattern.length()];
    int count = 0;
    for (int at = 0; at < pattern.length(); ) {
      char c = pattern.charAt(at);
      Bracket set = c == '[' ? Bracket.parse(pattern, at) : null;
      if (set != null) {
        parsed[count++] = FIRST_SET - sets.size();
        sets.add(set);
        at = set.end;
      } else if (c == '*' || c == '?') {
        if (c == '?' || count == 0 || parsed[count - 1] != STAR) {
          parsed[count++] = c == '*' ? STAR : ANY;
        }
        at++;
      } else {
        at = unescaped(pattern, at);
        int character = pattern.codePointAt(at);
        at += Character.charCount(character);
        if (count == 0) {
          plain.appendCodePoint(character);
        } else {
          parsed[count++] = character;
        }
      }
    }
    head = plain.toString();
    tokens = Arrays.copyOf(parsed, count);
  }

  /** The index of the character that is meant at this one, which may be a backslash. */
  static int unescaped(String pattern, int at) {
    return pattern.charAt(at) == '\\' && at + 1 < pattern.length() ? at + 1 : at;
  }

  String head() {
    return head;
  }

  /** Whether it matches only its {@link #head}. */
  boolean isPlain() {
    return tokens.length == 0;
  }

  boolean isBareStar() {
    return head.isEmpty() && tokens.length == 1 && tokens[0] == STAR;
  }

  /** Only the latest star is ever retried, so the cost is at most name times pattern. */
  public boolean matches(String name) {
    if (!name.startsWith(head)) {
      return false;
    }
    int token = 0;
    int afterStar = -1;
    int retry = 0;
    for (int at = head.length(); at < name.length(); ) {
      int character = name.codePointAt(at);
      if (token < tokens.length && tokens[token] == STAR) {
        afterStar = ++token;
        retry = at;
        if (token == tokens.length) {
          return true;
        }
      } else if (token < tokens.length && accepts(tokens[token], character)) {
        token++;
        at += Character.charCount(character);
      } else if (afterStar < 0) {
        return false;
      } else {
        token = afterStar;
        retry += Character.charCount(name.codePointAt(retry));
        at = retry;
      }
    }
    return token == tokens.length || (token == tokens.length - 1 && tokens[token] == STAR);
  }

  /** Whether it matches every name that begins so. */
  boolean matchesAllFrom(String prefix) {
    return tokens.length > 0 && tokens[tokens.length - 1] == STAR && matches(prefix);
  }

  /** Whether it may match some name that begins so. */
  boolean matchesSomeFrom(String prefix) {
    if (!prefix.startsWith(head)) {
      return head.startsWith(prefix);
    }
    int at = head.length();
    for (int token : tokens) {
      if (token == STAR || at == prefix.length()) {
        return true;
      }
      int character = prefix.codePointAt(at);
      if (!accepts(token, character)) {
        return false;
      }
      at += Character.charCount(character);
    }
    return at == prefix.length();
  }

  private boolean accepts(int token, int character) {
    return token >= 0
        ? token == character
        : token == ANY || sets.get(FIRST_SET - token).contains(character);
  }
}
