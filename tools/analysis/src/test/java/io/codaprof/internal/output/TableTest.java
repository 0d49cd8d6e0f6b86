package io.codaprof.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  private static Sheet<String[]> sheet(String[]... rows) {
    return new Sheet<>(List.of(rows))
        .column("time", "time", Sheet.Style.REAL, row -> row[0])
        .column("region", "region", Sheet.Style.TEXT, row -> row[1]);
  }

  private static String[] row(String... cells) {
    return cells;
  }

  @Test
  void alignsNumbersRightAndDisarmsEscapes() {
    Table table = sheet(row("1", "a\u001b[2J\nb"), row("-12.500", "c")).text();
    assertThat(table.lines())
        .containsExactly("   time  region", "      1  a\uFFFD[2J\uFFFDb", "-12.500  c");
  }

  @Test
  void csvKeepsFormulasAsTextAndNegativeNumbersAsNumbers() throws IOException {
    StringBuilder csv = new StringBuilder();
    sheet(row("-1.5", "=1+1"), row("", "f(\"a\", b)"), row("2", "-1")).csv().writeCsv(csv);
    assertThat(csv).hasToString("time,region\n-1.5,'=1+1\n,\"f(\"\"a\"\", b)\"\n2,'-1\n");
  }

  @Test
  void smallNumbersDoNotShowAsZero() {
    assertThat(NumberText.real(0.000012)).isEqualTo("0.000012");
    assertThat(NumberText.real(1234.5)).isEqualTo("1,234.500");
    assertThat(NumberText.exact(1e-7)).isEqualTo("0.0000001");
  }
}
