package io.codaprof.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TickerTest {
  @Test
  void oneThreadOutsideTheProgramsGroupServesAllTasksAndOutlivesTheirErrors()
      throws InterruptedException {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CountDownLatch ticks = new CountDownLatch(6);
    for (int i = 0; i < 2; i++) {
      new Ticker.Task(1_000_000) {
        private int count;

        @Override
        protected boolean tick(long now) {
          threads.add(Thread.currentThread());
          ticks.countDown();
          if (++count == 1) {
            throw new OutOfMemoryError();
          }
          return count < 3;
        }
      }.start();
    }
    assertThat(ticks.await(30, TimeUnit.SECONDS)).isTrue();
    assertThat(threads).hasSize(1);
    ThreadGroup group = threads.iterator().next().getThreadGroup();
    assertThat(Thread.currentThread().getThreadGroup().parentOf(group)).isFalse();
  }

  @Test
  void copiesOfCodaInOneJvmShareTheirState() throws Exception {
    URL[] classes = {JvmShared.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader other = new URLClassLoader(classes, null)) {
      var isFirst = other.loadClass(JvmShared.class.getName()).getMethod("isFirst", String.class);
      assertThat(isFirst.invoke(null, "a topic")).isEqualTo(true);
      assertThat(JvmShared.isFirst("a topic")).isFalse();
    }
  }
}
