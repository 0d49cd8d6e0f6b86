package io.codaprof.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Table table = new Table(Table.number("time"), Table.text("region"));

  @Test
  void alignsNumbersRightAndDisarmsEscapes() {
    table.add("1", "a\u001b[2J\nb").add("-12.500", "c");
    assertThat(table.lines())
        .containsExactly("   time  region", "      1  a\uFFFD[2J\uFFFDb", "-12.500  c");
  }

  @Test
  void csvKeepsFormulasAsTextAndNegativeNumbersAsNumbers() throws IOException {
    StringBuilder csv = new StringBuilder();
    table.add("-1.5", "=1+1").add("", "f(\"a\", b)").add("2", "-1").writeCsv(csv);
    assertThat(csv).hasToString("time,region\n-1.5,'=1+1\n,\"f(\"\"a\"\", b)\"\n2,'-1\n");
  }

  @Test
  void smallNumbersDoNotShowAsZero() {
    assertThat(NumberText.real(0.000012)).isEqualTo("0.000012");
    assertThat(NumberText.real(1234.5)).isEqualTo("1,234.500");
    assertThat(NumberText.exact(1e-7)).isEqualTo("0.0000001");
  }
}
