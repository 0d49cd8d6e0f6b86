package io.codaprof.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WeakIdentityMapTest {
  private final WeakIdentityMap<String> map = new WeakIdentityMap<>();

  @Test
  void equalObjectsAreDifferentKeys() {
    List<Integer> one = new ArrayList<>();
    List<Integer> twin = new ArrayList<>();
    map.put(one, "first");
    map.put(one, "one");
    map.put(twin, "twin");
    one.add(1);

    assertThat(map.size()).isEqualTo(2);
    assertThat(map.get(one)).isEqualTo("one");
    assertThat(map.remove(twin)).isEqualTo("twin");
    assertThat(map.get(twin)).isNull();
  }

  @Test
  @Timeout(60)
  void itKeepsNoKeyAlive() throws InterruptedException {
    Object held = new Object();
    map.put(held, "held");
    for (int i = 0; i < 1000; i++) {
      map.put(new Object(), "dropped");
    }

    while (map.size() > 1) {
      System.gc();
      Thread.sleep(10);
    }

    assertThat(map.get(held)).isEqualTo("held");
  }
}
