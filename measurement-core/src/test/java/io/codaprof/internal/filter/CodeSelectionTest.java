package io.codaprof.internal.filter;

import static io.codaprof.internal.filter.Verdict.Kind.DEFAULT;
import static io.codaprof.internal.filter.Verdict.Kind.EXCLUDED;
import static io.codaprof.internal.filter.Verdict.Kind.INCLUDED;
import static io.codaprof.internal.filter.Verdict.Kind.NAMED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.filter.Verdict.Kind;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the filters here, R{ }R and F{ }F stand for the blocks, and ; for a line break. */
class CodeSelectionTest {
  private static final String CLASS = "org.a.Outer$Inner";

  @TempDir Path directory;

  private static String expand(String filter) {
    return filter
        .replace("R{", "SCOREP_REGION_NAMES_BEGIN")
        .replace("}R", "SCOREP_REGION_NAMES_END")
        .replace("F{", "SCOREP_FILE_NAMES_BEGIN")
        .replace("}F", "SCOREP_FILE_NAMES_END")
        .replace(';', '\n');
  }

  private CodeSelection select(String arguments, byte[] filter) throws Exception {
    Path file = Files.write(directory.resolve("x.filter"), filter);
    return Settings.of(arguments, Map.of(), Map.of("SCOREP_FILTERING_FILE", file.toString()))
        .selection();
  }

  private CodeSelection select(String arguments, String filter) throws Exception {
    return select(arguments, expand(filter).getBytes(StandardCharsets.UTF_8));
  }

  private static Verdict ofOverload(CodeSelection selection) {
    return selection.ofMethod(
        CLASS, "go", CLASS + ".go(int, double[])", "(I[D)V", "org/a/Outer.java");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                   | ''                                      | DEFAULT  | DEFAULT
          include=org.a.*                      | ''                                      | INCLUDED | INCLUDED
          include=*                            | ''                                      | DEFAULT  | DEFAULT
          include=org.b.*, org.c.*             | ''                                      | EXCLUDED | EXCLUDED
          include=org.a.Outer$Inner,org.*,*    | ''                                      | INCLUDED | NAMED
          include=*.go(int, double\\[]),x      | ''                                      | INCLUDED | NAMED
          include=org.a.Outer$Inner.stop       | ''                                      | INCLUDED | EXCLUDED
          include=*.go,exclude=org.*           | ''                                      | EXCLUDED | EXCLUDED
          exclude=*$Inner                      | R{ INCLUDE *.go                         | EXCLUDED | EXCLUDED
          exclude=*.go                         | ''                                      | DEFAULT  | EXCLUDED
          exclude=org.a.Outer                  | ''                                      | DEFAULT  | DEFAULT
          include=org.*                        | R{ EXCLUDE *.go }R                      | INCLUDED | EXCLUDED
          ''                                   | R{ EXCLUDE *;INCLUDE org.a.Outer$Inner.* | INCLUDED | NAMED
          ''                                   | R{ INCLUDE org.a.Outer$Inner.go EXCLUDE * | INCLUDED | EXCLUDED
          ''                                   | R{ EXCLUDE * INCLUDE org.a.Outer$Inner.go | INCLUDED | NAMED
          ''                                   | R{ EXCLUDE org.* }R R{ INCLUDE * }R     | DEFAULT  | DEFAULT
          ''                                   | R{ EXCLUDE org.a.Outer$Inner INCLUDE }R | DEFAULT  | DEFAULT
          ''                                   | R{ EXCLUDE *.go(int,\\ *)#comment       | DEFAULT  | EXCLUDED
          ''                                   | R{ EXCLUDE MANGLED *.go(I\\[D)V         | DEFAULT  | EXCLUDED
          ''                                   | R{ EXCLUDE MANGLED *.go DEMANGLED *)V   | DEFAULT  | DEFAULT
          ''                                   | R{ INCLUDE MANGLED x EXCLUDE *.go       | DEFAULT  | EXCLUDED
          ''                                   | F{ EXCLUDE */org/* }F R{ INCLUDE *.go   | INCLUDED | EXCLUDED
          ''                                   | F{ EXCLUDE * INCLUDE org/a/Outer.java   | INCLUDED | INCLUDED
          ''                                   | F{ INCLUDE org/b/* }F R{ INCLUDE org.b.* | DEFAULT  | DEFAULT
          """)
  void decides(String arguments, String filter, Kind ofClass, Kind ofMethod) throws Exception {
    CodeSelection selection = select(arguments, filter);

    assertThat(selection.ofClass(CLASS).kind()).isEqualTo(ofClass);
    assertThat(ofOverload(selection).kind()).isEqualTo(ofMethod);
  }

  @Test
  void onlyTheFileAppliesToManualRegions() throws Exception {
    CodeSelection selection =
        select(
            "exclude=*", "F{ EXCLUDE * INCLUDE A.java }F R{ EXCLUDE step\\ \\#1 INCLUDE MANGLED x");

    assertThat(selection.ofRegion("step #1", "").kind()).isEqualTo(EXCLUDED);
    assertThat(selection.ofRegion("solve", "B.java").kind()).isEqualTo(EXCLUDED);
    assertThat(selection.ofRegion("solve", "A.java").kind()).isEqualTo(INCLUDED);
    assertThat(selection.ofRegion("solve", "").kind()).isEqualTo(DEFAULT);
    assertThat(selection.ofRegion("x", "").kind()).isEqualTo(NAMED);
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, true",
    "UTF-16LE, true",
    "UTF-16BE, true",
    "UTF-8, false",
    "windows-1252, false"
  })
  void readsWhatEditorsSave(String charset, boolean mark) throws Exception {
    for (String lineBreak : new String[] {"\n", "\r\n", "\r"}) {
      String text = (mark ? "\ufeff" : "") + expand("R{ # für;;EXCLUDE;\tgröße;}R;");
      CodeSelection selection =
          select("", text.replace("\n", lineBreak).getBytes(Charset.forName(charset)));

      assertThat(selection.ofRegion("größe", "").reason())
          .isEqualTo("excluded by line 4 of x.filter (EXCLUDE größe)");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ;org.*                  | 2 | Put SCOREP_REGION_NAMES_BEGIN or
          EXCLUDE a               | 1 | EXCLUDE stands outside a block
          R{;;a                   | 3 | Put EXCLUDE or INCLUDE
          R{ EXCLUDE }R;R{ a      | 2 | Put EXCLUDE or INCLUDE
          R{;exclude a            | 2 | Write EXCLUDE
          R{;F{                   | 2 | Put SCOREP_REGION_NAMES_END before it
          F{;}R                   | 2 | Write SCOREP_FILE_NAMES_END
          }F                      | 1 | ends no block
          R{ MANGLED              | 1 | outside a region rule
          F{;EXCLUDE DEMANGLED    | 2 | outside a region rule
          R{;EXCLUDE a \\;b       | 2 | backslash
          R{ EXCLUDE a\\          | 1 | backslash
          """)
  void anErrorGivesTheLineAndTheRemedy(String filter, int line, String remedy) {
    assertThatThrownBy(() -> select("", filter))
        .isInstanceOf(SettingsException.class)
        .hasMessageContainingAll("line " + line + " of", "x.filter", remedy);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8", "ISO-8859-1"})
  void theLastCharacterMayBeTheOnlyOneBeyondAscii(String charset) throws Exception {
    byte[] text = expand("R{ EXCLUDE maß").getBytes(Charset.forName(charset));

    assertThat(select("", text).ofRegion("maß", "").kind()).isEqualTo(EXCLUDED);
  }

  @Test
  void refusesWhatItCannotRead() {
    assertThatThrownBy(() -> select("", "# text".getBytes(StandardCharsets.UTF_16LE)))
        .hasMessageContaining("Save it as UTF-8");
    assertThatThrownBy(() -> select("filtering_file=absent.filter", ""))
        .hasMessageContainingAll("absent.filter", "no such file");
    assertThatThrownBy(() -> select("filtering_file=" + directory, ""))
        .hasMessageContaining("Name a plain file");
  }

  @Test
  void anOverruledRuleIsNotIdle() throws Exception {
    CodeSelection selection =
        select("exclude=com.*,net.*", "R{ EXCLUDE org.* org.a.Outer$Inner.go;typo.*;INCLUDE *.go");
    ofOverload(selection);
    selection.ofClass("com.Library");

    assertThat(selection.idleRules())
        .containsExactly("exclude=net.*", "line 2 of x.filter (EXCLUDE typo.*)");
  }

  @Test
  void explainsMethodsAndTheirClasses() throws Exception {
    CodeSelection selection = select("explain=org.a.Grid,*.solve", "");

    assertThat(selection.explainsClass("org.b.Any")).isTrue();
    assertThat(selection.explainsMethod("org.a.Grid.get")).isTrue();
    assertThat(selection.explainsMethod("org.b.Any.solve(int)")).isTrue();
    assertThat(selection.explainsMethod("org.b.Any.other")).isFalse();
    assertThat(select("explain=*.Grid.get", "").explainsClass("org.a.Other")).isFalse();
  }
}
