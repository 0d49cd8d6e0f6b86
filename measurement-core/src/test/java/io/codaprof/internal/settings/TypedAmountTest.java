package io.codaprof.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedAmountTest {
  @ParameterizedTest
  @CsvSource({
    "1.5G,1610612736",
    "'1,5 GB',1610612736",
    "512m,536870912",
    "2 GiB,2147483648",
    "1MB,1048576",
    "1T,1099511627776",
    "1e6,1000000",
    "64Ki,65536",
    "70000 bytes,70000"
  })
  void aSettingsSizeIsBinary(String typed, long bytes) {
    assertThat(Syntax.SIZE.parse(typed)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "90s,90000",
    "90,90000",
    "1.5 min,90000",
    "2m,120000",
    "1h30m,5400000",
    "2 Hours,7200000",
    ".5s,500",
    "500 msec,500",
    "1d,86400000"
  })
  void aSettingsTimeTakesAnyUnit(String typed, long millis) {
    assertThat(Syntax.DURATION.parse(typed)).isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-1m", "1,500m", "m", ".", "+", "1e999", "1e30", "1h30", "1.2.3m", "NaN", "5 x", "1 000m",
        "0"
      })
  void whatIsDoubtfulIsRefused(String typed) {
    assertThat(Syntax.DURATION.parse(typed)).isNull();
    assertThat(Syntax.SIZE.parse(typed)).isNull();
  }

  @Test
  void onlyAPlainNumberTakesTheOptionsUnit() {
    assertThat(TypedAmount.of("20").seconds(1e-6)).isCloseTo(2e-5, withinPercentage(1e-9));
    assertThat(TypedAmount.of("20ms").seconds(1e-6)).isCloseTo(0.02, withinPercentage(1e-9));
  }
}
