package io.codaprof.internal.mpj.probe;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CollectiveTest {
  private record Type(int codaBaseType, int codaElements) implements Views.Datatype {}

  private static final Type THREE_DOUBLES = new Type(8, 3);
  private static final int ROOT = 0;

  private static Collective of(MpiCall call, @Nullable Object... arguments) {
    return new Collective(call, arguments);
  }

  private static void assertOffRoot(Collective collective, long sent, long received) {
    assertThat(collective.datatype()).isSameAs(THREE_DOUBLES);
    assertThat(collective.sent(1, 4)).isEqualTo(sent);
    assertThat(collective.received(1, 4)).isEqualTo(received);
  }

  @Test
  void argumentsOfTheRootMayBeNullElsewhere() {
    Type type = THREE_DOUBLES;
    assertOffRoot(of(MpiCall.GATHER, "", 0, 2, type, null, 0, 0, null, ROOT), 48, 0);
    assertOffRoot(of(MpiCall.GATHERV, "", 0, 2, type, null, 0, null, null, null, ROOT), 48, 0);
    assertOffRoot(of(MpiCall.SCATTER, null, 0, 0, null, "", 0, 2, type, ROOT), 0, 48);
    assertOffRoot(of(MpiCall.SCATTERV, null, 0, null, null, null, "", 0, 2, type, ROOT), 0, 48);
  }

  @Test
  void countsBeyondTheLastRankAreIgnored() {
    int[] counts = {1, 2, 1000};
    Collective scatter =
        of(MpiCall.SCATTERV, "", 0, counts, counts, THREE_DOUBLES, "", 0, 1, THREE_DOUBLES, ROOT);

    assertThat(scatter.sent(ROOT, 2)).isEqualTo(72);
  }

  @Test
  void totalsMayExceedAnInt() {
    Collective broadcast = of(MpiCall.BCAST, "", 0, 40_000_000, THREE_DOUBLES, ROOT);

    assertThat(broadcast.sent(ROOT, 1000)).isEqualTo(960_000_000_000L);
  }
}
