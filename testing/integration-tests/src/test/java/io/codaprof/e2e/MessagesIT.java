package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What senders count is what receivers got. */
class MessagesIT extends EndToEnd {
  @Test
  void pairsAndSizesAreExactAndOutlastAggregation() throws IOException {
    try (InputStream source = MessagesIT.class.getResourceAsStream("/mpi/Talking.java")) {
      sandbox.withClass("Talking", new String(source.readAllBytes(), UTF_8));
    }
    assertThat(succeed(sandbox.runWithAgent("multicore", 4, "Talking")).err())
        .doesNotContain("[coda] warning", "[coda] error");
    Map<String, List<Long>> expected = new TreeMap<>();
    for (int rank = 0; rank < 4; rank++) {
      for (String line : Files.readAllLines(sandbox.file("got-" + rank))) {
        String[] words = line.split(",", -1);
        expected.merge(
            words[0] + "," + words[1], List.of(1L, Long.parseLong(words[2])), MessagesIT::plus);
      }
    }
    assertThat(sums(csv("out", "messages"), row -> row[0] + "," + row[1])).isEqualTo(expected);

    succeed(
        sandbox.coda(
            "aggregate", "out", "--aggregation", "sum", "--keep-processes", 1, "-o", "few.cubex"));
    Map<String, List<Long>> byReceiver = new TreeMap<>();
    expected.forEach((pair, sum) -> byReceiver.merge(pair.substring(2), sum, MessagesIT::plus));
    String summed = csv("few.cubex", "messages");
    assertThat(summed).contains("\n,");
    assertThat(sums(summed, row -> row[1])).isEqualTo(byReceiver);
    assertThat(csv("few.cubex", "sizes"))
        .doesNotContain("\n,")
        .contains(
            ",MPI_Isend,Talking.exchange,1024,2047,4,4800,sent\n",
            ",MPI_Isend,Talking.exchange,16,31,4,80,sent\n",
            ",MPI_Recv,Talking.receive,16,31,4,112,received\n",
            ",MPI_Start,Talking.main,8,15,12,96,sent\n",
            ",MPI_Bcast,Talking.main,512,1023,4,3200,collective\n");
  }

  private String csv(String file, String view) {
    return succeed(sandbox.coda("report", file, "--view", view, "--format=csv")).out();
  }

  private static Map<String, List<Long>> sums(String csv, Function<String[], String> key) {
    Map<String, List<Long>> sums = new TreeMap<>();
    for (String line : csv.lines().skip(1).toList()) {
      String[] row = line.split(",", -1);
      List<Long> counts = List.of(Long.parseLong(row[2]), Long.parseLong(row[3]));
      sums.merge(key.apply(row), counts, MessagesIT::plus);
    }
    return sums;
  }

  private static List<Long> plus(List<Long> a, List<Long> b) {
    return List.of(a.get(0) + b.get(0), a.get(1) + b.get(1));
  }
}
