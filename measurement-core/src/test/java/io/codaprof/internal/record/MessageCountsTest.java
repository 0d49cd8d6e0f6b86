package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.MessageTable.Count;
import io.codaprof.internal.profile.SizeKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MessageCountsTest {
  private static Recording counting() {
    Recording recording = new Recording("");
    recording.measurement.recorders().context.countsMessages = true;
    return recording;
  }

  private static Map<String, Count> stored(Recording recording, String attribute) {
    return MessageTable.parse(recording.measurement.freeze().attributes().get(attribute)).entries();
  }

  @Property(tries = 50, seed = "17")
  void everyPeerHasItsOwnCount(@ForAll List<@IntRange(max = 300) Integer> peers) {
    Recording recording = counting();
    Map<String, Count> expected = new HashMap<>();
    for (int peer : peers) {
      recording.recorder().messages.addPeer(peer, 3L * peer);
      expected.merge("" + peer, new Count(1, 3L * peer), Count::plus);
    }
    assertThat(stored(recording, MessageTable.PEERS)).isEqualTo(expected);
  }

  @Test
  void beyondTheCapTheBusiestStayAndTheTotalsHold() {
    Recording recording = counting();
    for (int peer = 0; peer < 600; peer++) {
      recording.recorder().messages.addPeer(peer, peer);
      Node call = recording.enter("send " + peer);
      recording.recorder().messages.addSize(SizeKey.Direction.SENT, 8);
      call.close();
    }
    assertThat(stored(recording, MessageTable.PEERS))
        .hasSize(513)
        .containsEntry("88", new Count(1, 88))
        .containsEntry("*", new Count(88, 87 * 88 / 2));
    assertThat(stored(recording, MessageTable.SIZES))
        .hasSize(513)
        .containsEntry("*.s4", new Count(88, 88 * 8));
  }

  @Test
  void endedThreadsCountOnceHoweverOftenTheProfileIsTaken() throws InterruptedException {
    Recording recording = counting();
    for (int i = 0; i < 300; i++) {
      Thread thread =
          new Thread(
              () -> {
                Node call = recording.enter("send");
                recording.recorder().messages.addPeer(1, 10);
                recording.recorder().messages.addSize(SizeKey.Direction.SENT, 10);
                call.close();
              });
      thread.start();
      thread.join();
    }
    assertThat(stored(recording, MessageTable.PEERS)).isEqualTo(Map.of("1", new Count(300, 3000)));
    assertThat(stored(recording, MessageTable.SIZES).values())
        .containsExactly(new Count(300, 3000));
  }
}
