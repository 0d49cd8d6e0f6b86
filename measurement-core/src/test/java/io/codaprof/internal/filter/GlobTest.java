package io.codaprof.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *.c            | a/b.c          | a.cc
          Outer$Inner.*  | Outer$Inner.go | OuterInner.go
          solve          | solve          | Solve
          a?c            | a😀c           | ac
          [a-cx]1        | b1             | d1
          [!a]           | b              | a
          [^a]           | b              | a
          []a]           | ]              | b
          [a-]           | -              | b
          [a\\-c]        | -              | b
          [[:digit:]_]x  | 7x             | ax
          f(\\[D)*       | f([D)V         | f(D)V
          f([D)V         | f([D)V         | f(D)V
          \\*            | *              | a
          """)
  void readsAsFnmatch(String pattern, String match, String other) {
    assertThat(new Glob(pattern).matches(match)).isTrue();
    assertThat(new Glob(pattern).matches(other)).isFalse();
  }

  @Property(seed = "1", tries = 3000)
  void agreesWithARegularExpression(
      @ForAll @Chars({'a', 'b', '*', '?'}) @StringLength(max = 6) String pattern,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 4) String prefix,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 3) String rest) {
    Glob glob = new Glob(pattern);
    boolean matches = (prefix + rest).matches(pattern.replace("?", ".").replace("*", ".*"));

    assertThat(glob.matches(prefix + rest)).isEqualTo(matches);
    assertThat(matches ? glob.matchesSomeFrom(prefix) : !glob.matchesAllFrom(prefix)).isTrue();
  }

  @Test
  void endsWhereBacktrackingWouldNot() {
    assertThat(new Glob("*a".repeat(100) + "b").matches("a".repeat(5000))).isFalse();
  }
}
