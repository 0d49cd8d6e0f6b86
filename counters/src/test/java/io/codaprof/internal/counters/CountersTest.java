package io.codaprof.internal.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountersTest {
  @TempDir Path directory;

  @Test
  void papiIsFoundOnThePathAndThenInTheLinkersCache() throws Exception {
    Path own = Files.createFile(directory.resolve("libpapi.so.7.1"));
    Files.createSymbolicLink(directory.resolve("libpapi.so"), Path.of("dangling"));
    Path cache = directory.resolve("cache");
    Files.writeString(cache, "head\0/gone/libpapi.so.6\0" + own + "\0");
    assertThat(SharedObjects.papi(":/absent:" + directory, "absent")).contains(own.toString());
    assertThat(SharedObjects.papi("", cache.toString())).contains(own.toString());
    assertThat(SharedObjects.papi("/absent", "absent")).isEmpty();
  }

  @Test
  void aSymbolIsFoundAcrossChunks() throws Exception {
    Path file =
        Files.writeString(directory.resolve("lib.so"), "x".repeat(65_530) + "papi_sde_init");
    assertThat(SharedObjects.mentions(file.toString(), "papi_sde_init")).isTrue();
    assertThat(SharedObjects.mentions(file.toString(), "papi_sde_exit")).isFalse();
  }

  @Test
  void eventsOfTheKernelAreCountedThereOrRefused() throws Exception {
    assertThat(PapiEvent.withKernel("perf::cs")).isEqualTo("perf::cs:u=1:k=1");
    assertThat(PapiEvent.withKernel("CPU-MIGRATIONS:k=1")).isEqualTo("CPU-MIGRATIONS:k=1");
    assertThat(PapiEvent.withKernel("perf::PAGE-FAULTS")).isEqualTo("perf::PAGE-FAULTS");
    for (String qualifier : new String[] {":u", ":u=1", ":k=0"}) {
      assertThatThrownBy(() -> PapiEvent.withKernel("perf::CONTEXT-SWITCHES" + qualifier))
          .hasMessageContaining("would always be 0");
    }
  }
}
