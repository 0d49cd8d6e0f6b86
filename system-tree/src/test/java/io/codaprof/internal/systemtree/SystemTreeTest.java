package io.codaprof.internal.systemtree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemTreeTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "node0998 node0999 node1000 node1001",
        "node8 node9 node10 node11",
        "099 100",
        "n9.hpc2.example.org n10.hpc2.example.org",
        "n9-ib0 n10-ib0 n11-ib0",
        "a100-09 a100-10",
        "r1i0n9 r1i0n10",
        "10.0.0.9 10.0.0.10",
        "x12345678901234567890123499 x12345678901234567890123500",
        "узел٣-9 узел٣-10"
      })
  void consecutiveHostsShareOneRecord(String names) throws IOException {
    assertThat(roundTrip(names.split(" ", -1)).recordCount()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n n0 n00 n000 n1 n01 n9 n09 n10 n010 n11",
        "n999999999999999999 n1000000000000000000 n9223372036854775807 n9223372036854775808",
        "n٣ n٤ n３ n４ n3 n4",
        "10.0.0.255 10.0.1.0 fe80::9 fe80::a fe80::10",
        " . .1 1. -ib0 1-ib0 1-ib1 n-1 n+1 a.b1 a.b2 <&> \uD83D\uDE001 \uD83D\uDE002"
      })
  void awkwardNamesComeBackExactly(String names) throws IOException {
    String[] hosts = names.split(" ", -1);
    assertThat(roundTrip(hosts).processCount()).isEqualTo(hosts.length);
  }

  private static SystemTree roundTrip(String[] hosts) throws IOException {
    List<Placed> system = new ArrayList<>();
    for (String host : hosts) {
      system.add(Placed.on(system.size(), 2, host));
    }
    SystemTree tree = SystemTree.decode(Placed.merged(system).encode());
    Expansion.of(tree).assertMatches(system);
    return tree;
  }

  @Test
  void halfASurrogatePairIsTheSameNodeBeforeAndAfterSending() throws IOException {
    SystemTree sent = SystemTree.decode(Placed.on(1, 1, "n\uD800").tree().encode());

    Expansion.of(Placed.on(0, 1, "n\uD800").tree().merge(sent))
        .assertMatches(List.of(Placed.on(0, 1, "n?"), Placed.on(1, 1, "n?")));
  }

  @Test
  void paddedAndUnpaddedHostsThatMeetInALaterRackAreOneNode() throws IOException {
    List<Placed> system =
        List.of(
            Placed.on(0, 1, "r1", "n9"),
            Placed.on(2, 1, "r2", "n10"),
            Placed.on(1, 1, "r1", "n09"),
            Placed.on(3, 1, "r2", "n10"));

    Expansion.of(Placed.merged(system)).assertMatches(system);
  }

  @Test
  void documentOrderIsProcessesByRankThenHostsByNumber() throws IOException {
    List<Placed> order =
        List.of(
            Placed.on(9, 1), Placed.on(1, 1, "n9"), Placed.on(5, 2, "n9"), Placed.on(0, 3, "n10"));
    List<Placed> reversed = new ArrayList<>(order);
    Collections.reverse(reversed);

    Expansion expansion = Expansion.of(Placed.merged(reversed));

    assertThat(expansion.processes).isEqualTo(order);
    assertThat(expansion.firstIds.values()).containsExactly(6L, 3L, 4L, 0L);
  }

  @Test
  void theDeepestPathAndTheHighestRankWork() throws IOException {
    List<Level> path = Collections.nCopies(SystemTree.MAX_DEPTH, new Level("level", "l1"));
    List<Placed> system = List.of(new Placed(path, Integer.MAX_VALUE - 1, 2), Placed.on(0, 1, "n"));

    Expansion.of(SystemTree.decode(Placed.merged(system).encode())).assertMatches(system);
  }

  @Test
  void idsAndIndexesPassTheRangeOfAnInt() {
    int most = Integer.MAX_VALUE;
    Placed last = Placed.on(2, most, "n2");
    SystemTree tree =
        Placed.merged(List.of(Placed.on(0, most, "n0"), Placed.on(1, most, "n1"), last));

    assertThat(tree.firstLocationId(2)).isEqualTo(2L * most);
    assertThat(tree.indexOf(new Element(last.path(), 2, most - 1))).isEqualTo(3L * most + 6);
    assertThat(tree.elementAt(3L * most + 6)).isEqualTo(new Element(last.path(), 2, most - 1));
  }

  @Test
  void absentElementsHaveNoIndex() {
    Placed first = Placed.on(0, 2, "n1");
    SystemTree tree = first.tree().merge(Placed.on(1, 2, "n2").tree());

    assertThat(tree.indexOf(Element.node(Placed.on(0, 1, "n3").path()))).isEqualTo(-1);
    assertThat(tree.indexOf(Element.node(Placed.on(0, 1, "n02").path()))).isEqualTo(-1);
    assertThat(tree.indexOf(Element.process(first.path(), 1))).isEqualTo(-1);
    assertThat(tree.indexOf(new Element(first.path(), 0, 2))).isEqualTo(-1);
    assertThatIndexOutOfBoundsException().isThrownBy(() -> tree.elementAt(-1));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> tree.elementAt(tree.elementCount()));
  }

  @Test
  void impossibleProcessesAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SystemTree.ofProcess(List.of(), 0, 1))
        .withMessageContaining("0 levels");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Placed.on(-1, 1, "n").tree())
        .withMessageContaining("Rank -1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Placed.on(0, 0, "n").tree())
        .withMessageContaining("0 locations");
  }
}
