package io.codaprof.internal.analysis;

import io.codaprof.analysis.CubeFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shortens the names of a set, each only as far as it stays apart from the others. */
public final class ShortNames {
  /** A Java class before a method, after its package if it has one. */
  private static final Pattern CLASS =
      Pattern.compile(
          "(?<![\\w.$])([a-z][\\w.]*\\.|)([A-Z][\\w$]*)(?=\\.[\\w<$])",
          Pattern.UNICODE_CHARACTER_CLASS);

  /** The package of each class; empty if there are several. */
  private final Map<String, String> packages = new HashMap<>();

  private final Collection<String> names;

  // Filled when the first name has to be cut.
  private final NavigableSet<String> forwards = new TreeSet<>();
  private final NavigableSet<String> backwards = new TreeSet<>();

  public ShortNames(Collection<String> names) {
    this.names = names;
    for (String name : names) {
      for (Matcher found = CLASS.matcher(name); found.find(); ) {
        packages.merge(
            found.group(2), found.group(1), (one, other) -> one.equals(other) ? one : "");
      }
    }
  }

  /** For the regions of these files. */
  public static ShortNames of(CubeFile... files) {
    List<String> names =
        Stream.of(files)
            .flatMap(file -> file.callPaths().stream())
            .map(path -> path.region().name())
            .distinct()
            .toList();
    return new ShortNames(names);
  }

  /** The first few names, and how many more there are. */
  public static String some(List<String> names) {
    int shown = Math.min(names.size(), 3);
    String more = names.size() > shown ? " and " + (names.size() - shown) + " more" : "";
    return String.join(", ", names.subList(0, shown)) + more;
  }

  /** The text without the package of each class whose name no other package has. */
  public String withoutPackages(String text) {
    return CLASS
        .matcher(text)
        .replaceAll(found -> found.group(1).equals(packages.get(found.group(2))) ? "$2" : "$0");
  }

  /** One of the names in at most so many characters, or longer if no end of it is unique. */
  public String fit(String name, int most) {
    if (length(name) <= most) {
      return name;
    }
    String brief = withoutPackages(name);
    if (length(brief) <= most) {
      return brief;
    }
    sortNames();
    String gap = "...";
    int kept = Math.max(1, most - gap.length());
    String head = brief.substring(0, brief.offsetByCodePoints(0, kept));
    String tail = brief.substring(brief.offsetByCodePoints(brief.length(), -kept));
    boolean byTail = isOnlyOneWith(reversed(tail), reversed(brief), backwards);
    // A package that stayed, as before a class in lower case, tells less than the method.
    boolean hasPackage = brief.indexOf('.') != brief.lastIndexOf('.') && brief.indexOf('(') < 0;
    if (!(hasPackage && byTail) && isOnlyOneWith(head, brief, forwards)) {
      return head + gap;
    }
    return byTail ? gap + tail : brief;
  }

  private synchronized void sortNames() {
    if (forwards.isEmpty()) {
      for (String name : names) {
        String brief = withoutPackages(name);
        forwards.add(brief);
        backwards.add(reversed(brief));
      }
    }
  }

  private static boolean isOnlyOneWith(String start, String name, NavigableSet<String> all) {
    return Stream.of(all.lower(name), all.higher(name))
        .noneMatch(other -> other != null && other.startsWith(start));
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
