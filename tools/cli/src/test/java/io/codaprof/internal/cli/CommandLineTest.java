package io.codaprof.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.cli.launcher.Device;
import io.codaprof.internal.cli.launcher.Program;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private static RunCommand parse(String line) {
    return (RunCommand)
        Main.commandLine().parseArgs(line.split(" ", -1)).subcommand().commandSpec().userObject();
  }

  @Test
  void optionsEndAtTheMainClass() throws Exception {
    RunCommand run =
        parse(
            "run -Xmx1g -np 3 --add-opens a/b=C -Do=1 --device=HybDev @flags -verbose:gc -cp x"
                + " Main -np 9  --help @file -- -o");
    Program program = run.program();

    assertThat(run.ranks).isEqualTo(3);
    assertThat(run.device).isEqualTo(Device.HYBDEV);
    assertThat(run.layout().jvms()).isEqualTo(2);
    assertThat(program.jvmFlags())
        .containsExactly("-Xmx1g", "--add-opens", "a/b=C", "-Do=1", "@flags", "-verbose:gc");
    assertThat(program.classPath()).containsExactly(Path.of("x").toAbsolutePath());
    assertThat(program.mainClass()).isEqualTo("Main");
    assertThat(program.arguments()).containsExactly("-np", "9", "", "--help", "@file", "--", "-o");
  }

  @Test
  void optionsEndAfterTheJar() {
    RunCommand run = parse("run -np 2 -jar app.jar -Xmx1g --device x");

    assertThat(run.jar).isEqualTo(Path.of("app.jar"));
    assertThat(run.jvmFlags).isEmpty();
    assertThat(run.programWords).containsExactly("-Xmx1g", "--device", "x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run Main                                | 2 | -np
          run -np 0 Main                          | 2 | at least 1
          run --slurm --hosts pom.xml Main        | 2 | not both
          run --hosts absent Main                 | 1 | absent: no such file
          run --hosts pom.xml Main                | 1 | pom.xml, line 1
          run -np 2                               | 2 | main class
          run -np 2 --device mx Main              | 2 | niodev
          run -np 2 --jvms 2 Main                 | 2 | needs --device hybdev
          run -np 2 -dev hybdev --jvms 3 Main     | 2 | from 1 to 2
          run -np 2 --agregation key Main         | 2 | Did you mean --aggregation?
          run -np 2 --aggregation keys Main       | 2 | none, sum, set, key, callpath, cluster
          run -np 2 -Dcoda.compress=maybe Main    | 2 | on, off
          run -np 2 -o pom.xml/out Main           | 1 | not a writable directory
          run -np 2 -jar absent.jar               | 1 | no jar file
          run -np 2 -jar pom.xml                  | 1 | not a readable jar
          config -Dcoda.max_callpath_depth=0      | 2 | 1 to
          avail -cp classes                       | 2 | Name the class
          confg                                   | 2 | Did you mean config?
          model                                   | 2 | 'coda model --help'
          model evl                               | 2 | eval?
          help model evl                          | 2 | Unknown subcommand 'evl'
          model eval pom.xml                      | 1 | pom.xml, line 1: this is no definition
          """)
  void aMistakeGetsOneLine(String line, int status, String text) {
    PrintStream original = System.err;
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      assertThat(Main.commandLine().execute(line.split(" ", -1))).isEqualTo(status);
    } finally {
      System.setErr(original);
    }
    assertThat(err.toString(UTF_8)).startsWith("[coda] error: ").contains(text).hasLineCount(1);
  }
}
