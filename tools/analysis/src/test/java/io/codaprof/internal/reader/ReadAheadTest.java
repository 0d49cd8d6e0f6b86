package io.codaprof.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.analysis.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  private static final List<CallPath> PATHS = Collections.nCopies(1000, null);

  @Test
  void handsOnEachFilledRowOnceAndInOrder() throws IOException {
    AtomicInteger next = new AtomicInteger();
    List<Integer> seen = new ArrayList<>();
    ReadAhead.sweep(
        PATHS,
        1,
        (path, row) -> {
          row[0] = next.getAndIncrement();
          return row[0] % 3 != 0;
        },
        Progress.NONE,
        (path, row) -> seen.add((int) row[0]));
    assertThat(seen).isEqualTo(IntStream.range(0, 1000).filter(i -> i % 3 != 0).boxed().toList());
  }

  @Test
  void passesOnTheReadersFailureAsItIs() {
    IOException failure = Unreadable.damaged("a row is invalid");
    ReadAhead.RowSource failing =
        (path, row) -> {
          throw failure;
        };
    assertThatThrownBy(() -> ReadAhead.sweep(PATHS, 1, failing, Progress.NONE, (path, row) -> {}))
        .isSameAs(failure);
  }
}
