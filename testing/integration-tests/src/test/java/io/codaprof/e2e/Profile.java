package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.CubeCheck.Cell;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** A CUBE file that the independent checker has accepted, read without Coda's code. */
final class Profile {
  private final Path file;
  private List<Cell> visits;
  private final String anchor;

  Profile(Path file) {
    assertThat(file).isRegularFile();
    CubeCheck.assertValid(file);
    this.file = file;
    anchor = Sandbox.succeed(Command.of("tar", "-xOf", file, "anchor.xml")).out();
  }

  /** The visits of a call path such as {@code "THREADS > sweep"}, on the ranks that have any. */
  Map<Integer, Long> visitsByRank(String path) {
    return visitsWhere(path::equals);
  }

  /** The visits of a region on all its call paths, on the ranks that have any. */
  Map<Integer, Long> visitsOfRegion(String name) {
    return visitsWhere(path -> path.equals(name) || path.endsWith(" > " + name));
  }

  private Map<Integer, Long> visitsWhere(Predicate<String> path) {
    if (visits == null) {
      visits = CubeCheck.dump(file, "visits");
    }
    Map<Integer, Long> sums = new TreeMap<>();
    for (Cell cell : visits) {
      if (path.test(cell.belowRoot()) && cell.value() != 0) {
        sums.merge(cell.rank(), (long) cell.value(), Long::sum);
      }
    }
    return sums;
  }

  /** The visits of every call path below this one, without it and without what matches noise. */
  Map<String, Long> visitsBelow(String path, String noise) {
    if (visits == null) {
      visits = CubeCheck.dump(file, "visits");
    }
    String prefix = path + " > ";
    Map<String, Long> sums = new TreeMap<>();
    for (Cell cell : visits) {
      if (cell.belowRoot().startsWith(prefix) && cell.value() != 0) {
        String rest = cell.belowRoot().substring(prefix.length()).replaceAll(noise, "");
        sums.merge(rest, (long) cell.value(), Long::sum);
      }
    }
    return sums;
  }

  /** The inclusive time of a call path, over all locations. */
  double seconds(String path) {
    return CubeCheck.dump(file, "time").stream()
        .filter(cell -> cell.belowRoot().equals(path))
        .mapToDouble(Cell::value)
        .sum();
  }

  Map<String, String> regionAttributes(String name) {
    String regions = "//region[name='" + name + "']";
    if (regions().contains(name)) {
      regions += "[not(attr/@key='Coda::inferred')]";
    }
    assertThat(select(regions + "/name")).containsOnlyOnce(name);
    String attributes = regions + "/attr";
    Map<String, String> values = new TreeMap<>();
    for (String key : select(attributes + "/@key")) {
      values.put(key, select(attributes + "[@key='" + key + "']/@value").get(0));
    }
    return values;
  }

  /** The names of a rank's locations. */
  List<String> locations(int rank) {
    return select("//locationgroup[rank=" + rank + "]/location/name");
  }

  /** The name of the node that a rank ran on. */
  String node(int rank) {
    return String.join(",", select("//locationgroup[rank=" + rank + "]/../name"));
  }

  /** The measured ones, since those that are inferred come and go by chance. */
  List<String> regions() {
    return select("//region[not(attr/@key='Coda::inferred')]/name");
  }

  String attribute(String key) {
    return String.join(",", select("/cube/attr[@key='" + key + "']/@value"));
  }

  /** The texts that an XPath finds in the file's definitions. */
  List<String> select(String xpath) {
    try {
      InputSource source = new InputSource(new StringReader(anchor));
      NodeList nodes =
          (NodeList)
              XPathFactory.newInstance().newXPath().evaluate(xpath, source, XPathConstants.NODESET);
      List<String> texts = new ArrayList<>();
      for (int i = 0; i < nodes.getLength(); i++) {
        texts.add(nodes.item(i).getTextContent());
      }
      return texts;
    } catch (XPathExpressionException e) {
      throw new AssertionError(e);
    }
  }
}
