package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How methods become regions, however they end. All cases share one run. */
@Tag("every-jdk")
class AgentMethodsIT {
  private static final String PROGRAM =
      """
      package app;

      import io.codaprof.*;
      import java.util.*;
      import mpi.MPI;

      public class Main {
        static int sink;
        static void work() {
          for (int i = 0; i < 3; i++) sink += i;
        }

        static void overloaded(int a, String b) { work(); }
        static void overloaded(double[] a) { work(); }
        static class Table { static { work(); } static void touch() {} }
        interface Shape { default void draw() { work(); } }
        static class Key implements Comparable<Key>, Shape {
          public int compareTo(Key other) { work(); return 0; }
        }
        static void names() {
          overloaded(1, "");
          overloaded(null);
          Table.touch();
          Comparable<Key> key = new Key();
          key.compareTo(null);
          new Key().draw();
          Runnable lambda = () -> work();
          lambda.run();
        }

        static final Exception PLANNED = new Exception("planned");
        static void first() throws Exception { second(); }
        static void second() throws Exception { try { third(); } finally { sink++; } }
        static void third() throws Exception { work(); throw PLANNED; }
        static void dereference(int[] values) { work(); sink += values[0]; }
        static void exceptions() {
          try { first(); } catch (Exception e) { System.out.println("same " + (e == PLANNED)); }
          work();
          try { dereference(null); } catch (NullPointerException e) {
            System.out.println(e.getMessage() + " at " + e.getStackTrace()[0]);
          }
        }

        static int failIf(boolean fail) { work(); if (fail) throw new IllegalStateException(); return 0; }
        static class Base { Base(Object ignored, boolean fail) { failIf(fail); } }
        static class Derived extends Base {
          Derived(int when) {
            super(when == 0 ? failIf(true) : new StringBuilder(when > 1 ? "a" : "b"), when == 1);
            failIf(when == 2);
          }
        }
        static class Chained {
          Chained() { this(new Chained(null) {}); work(); }
          Chained(Object other) { work(); }
        }
        static void constructors() {
          for (int when = 0; when < 4; when++) {
            try { new Derived(when); } catch (IllegalStateException e) { System.out.println("threw " + when); }
            work();
          }
        }

        static void leaveOpen() { Coda.region("forgotten").enter(); work(); }
        static void manual() {
          for (int i = 0; i < 3; i++) leaveOpen();
          try (var scope = Coda.region("phase").enter()) {
            work();
            try (var inner = Coda.region("step").enter()) { work(); }
          }
          work();
        }

        static long wide(long a, double b, int c) {
          do { a += c; } while (--c > 0);
          switch (c) { case 0: return a + (long) b; case 1: return 1; default: throw new Error(); }
        }
        static synchronized double locked(Object lock, double x) {
          synchronized (lock) {
            try { for (int i = 0; ; i++) synchronized (Main.class) { if (i == 2) return x * i; } }
            finally { sink++; }
          }
        }
        record Point(int x, long y) { Point { work(); } }
        enum Colour { RED { void mix() { work(); } }; abstract void mix(); }
        static void shapes() {
          Colour.RED.mix();
          new Chained();
          System.out.println(wide(1, 2.5, 3) + " " + locked("", 1.5) + " " + new Point(1, 2));
          System.out.println(Arrays.stream(Main.class.getDeclaredFields()).map(f -> f.getName()).sorted().toList());
          System.out.println(java.io.ObjectStreamClass.lookup(Saved.class).getSerialVersionUID());
        }
        static class Saved implements java.io.Serializable { void save() { work(); } }

        static void descend() { descend(); sink++; }
        static void overflow() {
          for (int i = 0; i < 3; i++) {
            try { descend(); } catch (StackOverflowError e) { System.out.println("overflow"); }
            work();
          }
        }

        public static void main(String[] args) throws Exception {
          MPI.Init(args);
          names();
          exceptions();
          constructors();
          manual();
          shapes();
          overflow();
          work();
          MPI.Finalize();
        }
      }
      """;

  private static Command.Result result;
  private static Profile profile;
  private static Sandbox sandbox;

  @BeforeAll
  static void runTheProgram(@TempDir Path directory) throws IOException {
    sandbox = new Sandbox(directory.toRealPath()).withClass("Main", PROGRAM);
    result = succeed(sandbox.runWithAgent("multicore", 1, "app.Main").env("CODA_THROTTLE", "off"));
    profile = sandbox.profile();
  }

  /** The visits below a method that {@code main} calls, with short names. */
  private static Map<String, Long> below(String method) {
    return profile.visitsBelow("app.Main.main > app.Main." + method, "app\\.Main[.$]");
  }

  @Test
  void theProgramPrintsWhatItPrintsWithoutTheAgent() {
    assertThat(result.out())
        .contains("same true", "threw 0\nthrew 1\nthrew 2\n", "9 3.0 Point[x=1, y=2]")
        .isEqualTo(sandbox.run("multicore", 1, "app.Main").run().out());
  }

  @Test
  void onlyOverloadsCarryTheirParameters() {
    assertThat(below("names").keySet())
        .filteredOn(path -> !path.contains(" > "))
        .containsExactlyInAnyOrder(
            "overloaded(int, String)",
            "overloaded(double[])",
            "Table.<clinit>",
            "Key.compareTo",
            "Shape.draw",
            lambdaOfNames());
  }

  private static String lambdaOfNames() {
    return below("names").keySet().stream()
        .filter(path -> path.matches("lambda\\$names\\$\\d+"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aRegionKnowsItsSource() {
    String region = "//region[name='app.Main.work']/";
    assertThat(profile.select(region + "paradigm")).containsExactly("compiler");
    assertThat(profile.select(region + "@mod")).singleElement().asString().endsWith("Main.java");
    assertThat(profile.select(region + "@begin")).containsExactly("10");
    assertThat(profile.select(region + "@end")).containsExactly("11");
  }

  @Test
  void theJdkMpjAndCodaAreLeftOut() {
    assertThat(profile.select("//region[paradigm='compiler' and role='function']/name"))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("app.Main"));
  }

  @Test
  void anExceptionEndsEveryFrameThatItPasses() {
    assertThat(below("exceptions"))
        .containsAllEntriesOf(
            Map.of(
                "first", 1L,
                "first > second", 1L,
                "first > second > third", 1L,
                "first > second > third > work", 1L,
                "work", 1L,
                "dereference", 1L));
  }

  @Test
  void constructorsMayThrowBeforeInsideAndAfterSuper() {
    assertThat(below("constructors"))
        .containsAllEntriesOf(
            Map.of(
                "failIf", 1L,
                "Base.<init>", 3L,
                "Base.<init> > failIf", 3L,
                "Derived.<init>", 2L,
                "Derived.<init> > failIf", 2L,
                "work", 4L));
  }

  @Test
  void manualRegionsMixWithMethodsAndCloseWithThem() {
    assertThat(below("manual"))
        .isEqualTo(
            Map.of(
                "leaveOpen", 3L,
                "leaveOpen > forgotten", 3L,
                "leaveOpen > forgotten > work", 3L,
                "phase", 1L,
                "phase > work", 1L,
                "phase > step", 1L,
                "phase > step > work", 1L,
                "work", 1L));
    assertThat(result.err().lines().filter(line -> line.contains("warning")).toList())
        .filteredOn(line -> line.contains("forgotten"))
        .singleElement()
        .asString()
        .contains("app.Main.leaveOpen");
  }

  @Test
  void unusualMethodsAreMeasured() {
    for (String name :
        List.of("wide", "locked", "Point.<init>", "Colour$1.mix", "Chained.<init>()")) {
      assertThat(below("shapes")).containsEntry(name, 1L);
    }
  }

  @Test
  void theStackRecoversFromACaughtOverflow() {
    assertThat(below("overflow")).containsEntry("descend", 3L).containsEntry("work", 3L);
    assertThat(below("overflow").keySet()).filteredOn(path -> path.endsWith("COLLAPSE")).hasSize(1);
    assertThat(profile.visitsByRank("app.Main.main > app.Main.work")).isEqualTo(Map.of(0, 1L));
  }

  @Test
  void nothingElseDrawsAWarning() {
    assertThat(result.err().lines())
        .filteredOn(line -> line.contains("warning"))
        .allMatch(line -> line.contains("forgotten") || line.contains("COLLAPSE"));
  }
}
