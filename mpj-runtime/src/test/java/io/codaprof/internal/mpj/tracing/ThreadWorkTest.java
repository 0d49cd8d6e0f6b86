package io.codaprof.internal.mpj.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ThreadWorkTest {
  private static final class Clocks extends CpuClock {
    long wall = 1_000_000;
    long cpu = 500;
    int readings;

    void run(long nanos) {
      wall += nanos;
      cpu += nanos;
    }

    @Override
    long wall() {
      return wall;
    }

    @Override
    long now() {
      readings++;
      run(readingNanos);
      return cpu;
    }

    @Override
    long of(long threadId) {
      return cpu;
    }
  }

  private final Clocks clocks = new Clocks();

  @Test
  void eachStepHasItsCpuTimeThoughFewEndWithAReading() {
    clocks.readingNanos = 900;
    ThreadWork work = new ThreadWork(clocks);
    Random random = new Random(19);
    long expected = 0;
    for (int i = 0; i < 10_000; i++) {
      long step = 1L + random.nextInt(400);
      clocks.run(step);
      expected += step;
      // Now and then, the thread loses its core.
      clocks.wall += random.nextInt(500) == 0 ? 3_000_000 : 0;
      assertThat(work.at(clocks.wall, false)).isEqualTo(expected);
    }
    assertThat(clocks.readings).isBetween(50, 200);
  }

  @Test
  void aShortWaitIsNoWorkIfTheCallerAsksForAReading() {
    ThreadWork work = new ThreadWork(clocks);
    clocks.run(1_000);
    clocks.wall += 8_000;
    assertThat(work.hasRoomForWait(clocks.wall)).isTrue();
    assertThat(work.at(clocks.wall, true)).isEqualTo(1_000);
  }

  @Test
  void codasOwnTimeIsNoWork() {
    clocks.boundaryNanos = 20;
    ThreadWork work = new ThreadWork(clocks);
    for (long own : new long[] {500, 5_000_000}) {
      clocks.run(own);
      work.skipTo(clocks.wall);
      clocks.run(50_020);
      work.at(clocks.wall, false);
    }
    clocks.run(7);
    assertThat(work.totalByNow(1)).isEqualTo(100_007);
  }

  @Test
  void withoutCpuTimeTheWorkStands() {
    ThreadWork work = new ThreadWork(clocks);
    clocks.wall += 50_000;
    clocks.cpu = -1;
    assertThat(work.at(clocks.wall, false)).isZero();
    assertThat(work.at(clocks.wall + 100, false)).isZero();
    assertThat(work.isReadable()).isFalse();
  }
}
