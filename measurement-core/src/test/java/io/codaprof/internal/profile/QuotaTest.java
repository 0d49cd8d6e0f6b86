package io.codaprof.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuotaTest {
  @ParameterizedTest
  @CsvSource({
    "10%, 64, 7, 10%",
    "10.0 %, 1000, 100, 10%",
    ".5%, 1000, 5, 0.5%",
    "7%, 100, 7, 7%",
    "0100, 64, 64, 100",
    "999999999, 3, 3, 999999999",
    "ALL, 5, 5, 100%"
  })
  void countsAndPercentages(String text, int all, int count, String spelling) {
    Quota quota = Quota.parse(text).orElseThrow();

    assertThat(quota.of(all)).isEqualTo(count);
    assertThat(quota.text()).isEqualTo(spelling);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "%",
        "5.%",
        "1.2.3%",
        "0.1",
        "2,5%",
        "-3",
        "101%",
        "1e2",
        "ten",
        "12345678901"
      })
  void anythingElseIsRefused(String text) {
    assertThat(Quota.parse(text)).isEmpty();
  }
}
