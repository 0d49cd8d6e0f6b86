package io.codaprof.internal.filter;

import io.codaprof.internal.TextFiles;
import io.codaprof.internal.filter.Verdict.Kind;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The grammar of a filter file. */
final class FilterParser {
  private static final String FILES_BEGIN = "SCOREP_FILE_NAMES_BEGIN";
  private static final String FILES_END = "SCOREP_FILE_NAMES_END";
  private static final String REGIONS_BEGIN = "SCOREP_REGION_NAMES_BEGIN";
  private static final String REGIONS_END = "SCOREP_REGION_NAMES_END";
  private static final String EXCLUDE = "EXCLUDE";
  private static final String INCLUDE = "INCLUDE";
  private static final String MANGLED = "MANGLED";
  private static final String DEMANGLED = "DEMANGLED";
  private static final String OPEN_A_BLOCK =
      "Put " + REGIONS_BEGIN + " or " + FILES_BEGIN + " before it.";
  private static final int LONGEST_QUOTE = 80;

  final List<Rule> fileRules = new ArrayList<>();
  final List<Rule> regionRules = new ArrayList<>();

  private final String path;
  private final String fileName;
  private final String text;
  private int at;
  private int line = 1;

  /** The keyword that ends the open block, or empty. */
  private String blockEnd = "";

  /** The keyword of the open rule, or empty. */
  private String kind = "";

  private boolean mangled;

  FilterParser(String path, String text) {
    this.path = path;
    this.fileName = new File(path).getName();
    this.text = text;
  }

  void parse() throws FilterException {
    for (String word = nextWord(); !word.isEmpty(); word = nextWord()) {
      switch (word) {
        case FILES_BEGIN -> begin(word, FILES_END);
        case REGIONS_BEGIN -> begin(word, REGIONS_END);
        case FILES_END, REGIONS_END -> end(word);
        case EXCLUDE, INCLUDE -> {
          if (blockEnd.isEmpty()) {
            throw error(word + " stands outside a block. " + OPEN_A_BLOCK);
          }
          kind = word;
          mangled = false;
        }
        case MANGLED, DEMANGLED -> {
          if (kind.isEmpty() || !blockEnd.equals(REGIONS_END)) {
            throw error(
                word
                    + " stands outside a region rule. Put it after an EXCLUDE or INCLUDE in a "
                    + REGIONS_BEGIN
                    + " block.");
          }
          mangled = word.equals(MANGLED);
        }
        default -> pattern(word);
      }
    }
  }

  private void begin(String word, String end) throws FilterException {
    if (!blockEnd.isEmpty()) {
      throw error(word + " stands inside another block. Put " + blockEnd + " before it.");
    }
    blockEnd = end;
  }

  private void end(String word) throws FilterException {
    if (blockEnd.isEmpty()) {
      throw error(word + " ends no block. Remove it, or add its BEGIN.");
    }
    if (!blockEnd.equals(word)) {
      throw error(word + " ends the other kind of block. Write " + blockEnd + ".");
    }
    blockEnd = "";
    kind = "";
  }

  private void pattern(String word) throws FilterException {
    if (kind.isEmpty()) {
      throw error(misplaced(word));
    }
    boolean region = blockEnd.equals(REGIONS_END);
    Kind says = kind.equals(EXCLUDE) ? Kind.EXCLUDED : region ? Kind.NAMED : Kind.INCLUDED;
    String rule = kind + (mangled ? " MANGLED " : " ") + word;
    String origin = "line " + line + " of " + fileName + " (" + rule + ")";
    (region ? regionRules : fileRules).add(new Rule(word, mangled, says, origin));
  }

  private String misplaced(String word) {
    String quoted =
        "'"
            + (word.length() > LONGEST_QUOTE ? word.substring(0, LONGEST_QUOTE) + "..." : word)
            + "'";
    String capitals = word.toUpperCase(Locale.ROOT);
    if (List.of(FILES_BEGIN, FILES_END, REGIONS_BEGIN, REGIONS_END, EXCLUDE, INCLUDE)
        .contains(capitals)) {
      return quoted + " is not a keyword. Write " + capitals + ".";
    }
    return blockEnd.isEmpty()
        ? quoted + " stands outside a block. " + OPEN_A_BLOCK + " A comment starts with #."
        : quoted + " belongs to no rule. Put EXCLUDE or INCLUDE before it.";
  }

  /** The next word with its backslashes, or empty at the end. */
  private String nextWord() throws FilterException {
    skipBlanksAndComments();
    int start = at;
    for (; at < text.length() && text.charAt(at) != '#' && !isBlank(text.charAt(at)); at++) {
      if (text.charAt(at) == '\0') {
        throw error(TextFiles.NOT_TEXT);
      }
      if (text.charAt(at) == '\\' && (++at == text.length() || isLineBreak(text.charAt(at)))) {
        throw error("the line ends in a backslash. Remove it: a rule goes on without one.");
      }
    }
    return text.substring(start, at);
  }

  private void skipBlanksAndComments() {
    for (boolean comment = false; at < text.length(); at++) {
      char c = text.charAt(at);
      if (isLineBreak(c)) {
        comment = false;
        line += text.startsWith("\r\n", at) ? 0 : 1;
      } else if (c == '#') {
        comment = true;
      } else if (c == '\0' || (!comment && !isBlank(c))) {
        return;
      }
    }
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }

  /** Blanks include pasted no-break spaces, and the byte-order marks of joined files. */
  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || isLineBreak(c) || c == 0xa0 || c == 0xfeff;
  }

  private FilterException error(String problem) {
    return new FilterException("line " + line + " of the filter file " + path + ": " + problem);
  }
}
