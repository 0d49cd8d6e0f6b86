package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples of semantic mapping. {@link Profile} refuses a negative exclusive time. */
class EntitiesIT extends EndToEnd {
  private static final String PACKAGE = "io.codaprof.examples.mapping.";
  private static final List<String> SIDES =
      List.of("north", "south", "east", "west", "top", "bottom");

  @Test
  void ranksThatMeetTheFacesInDifferentOrdersShareSixNodes() {
    String output = succeed(sandbox.run("niodev", 3, PACKAGE + "Particles", "--size", 10)).all();

    assertThat(output).contains("verified").doesNotContain("warning");
    Profile profile = sandbox.profile();
    assertThat(profile.select("//cnode/parameter[@partype='string'][@parkey='side']/@parvalue"))
        .containsExactlyInAnyOrderElementsOf(SIDES);
    assertThat(profile.regionAttributes("face")).isEqualTo(Map.of("Coda::entity", "true"));
    for (int face = 0; face < SIDES.size(); face++) {
      long steps = 10L * (face + 1);
      String path = "face[side=" + SIDES.get(face) + "]";
      assertThat(profile.visitsByRank(path)).isEqualTo(Map.of(0, 10L, 1, 10L, 2, 10L));
      assertThat(profile.visitsByRank(path + " > processParticle > step"))
          .isEqualTo(Map.of(0, steps, 1, steps, 2, steps));
    }
    // 180 steps of 20,000 rotations, each of which waits for the one before.
    assertThat(profile.seconds("face[side=bottom]")).isGreaterThan(180 * 20_000 * 0.5e-9);
  }

  @Test
  void entitiesBeyondTheCapOverflowVisibly() {
    String output =
        succeed(
                sandbox.run(
                    "multicore", 2, "-Dcoda.max_entities=4", PACKAGE + "Particles", "--size", 5))
            .all();

    assertThat(output).contains("verified", "more than 4 entities", "CODA_MAX_ENTITIES");
    Profile profile = sandbox.profile();
    assertThat(profile.visitsByRank("face[side=north]")).isEqualTo(Map.of(0, 5L));
    assertThat(profile.visitsByRank("face[side=top]")).isEqualTo(Map.of(1, 5L));
    assertThat(profile.visitsByRank("ENTITY_OVERFLOW")).isEqualTo(Map.of(0, 10L, 1, 10L));
    assertThat(profile.visitsByRank("ENTITY_OVERFLOW > processParticle > step"))
        .isEqualTo(Map.of(0, 5L * (5 + 6), 1, 5L * (6 + 1)));
  }

  @Test
  void packetsAreChargedToAStatementThatHasReturned() {
    String output =
        succeed(sandbox.run("multicore", 2, PACKAGE + "ArrayStatements", "--size", 12)).all();

    assertThat(output).contains("verified").doesNotContain("warning");
    Profile profile = sandbox.profile();
    for (String text : List.of("A = i / 1000", "B = sin(A)", "C = B^2 + cos(A)^2")) {
      String path = "statement[text=" + text + "]";
      assertThat(profile.visitsByRank(path)).isEqualTo(Map.of(0, 1L, 1, 1L));
      assertThat(profile.visitsByRank(path + " > ASYNC > packet"))
          .isEqualTo(Map.of(0, 12L, 1, 12L));
    }
    assertThat(profile.visitsOfRegion("packet")).isEqualTo(Map.of(0, 36L, 1, 36L));
    assertThat(profile.seconds("statement[text=B = sin(A)]")).isGreaterThan(24 * 20_000 * 0.5e-9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "sum", "set", "key", "callpath", "cluster"})
  void everyStrategyKeepsTaskByPatch(String strategy) {
    String program = PACKAGE + "TaskByPatch";
    String output =
        succeed(
                sandbox.run(
                    "multicore",
                    2,
                    "--aggregation",
                    strategy,
                    program,
                    "--size",
                    3,
                    "--threads",
                    4))
            .all();

    assertThat(output).contains("verified").doesNotContain("warning");
    Profile profile = sandbox.profile();
    assertThat(profile.attribute("Coda::aggregation")).isEqualTo(strategy);
    assertThat(profile.select("//parameter[@partype='numeric'][@parkey='id']")).hasSize(16);
    Map.of("advect", 1L, "diffuse", 3L)
        .forEach(
            (task, sweeps) -> {
              Map<String, Long> expected = new TreeMap<>(Map.of("ASYNC", 24L));
              for (int id = 0; id < 8; id++) {
                String patch = "ASYNC > patch[id=%d][level=%d]".formatted(id, id % 4 == 3 ? 1 : 0);
                expected.put(patch, 3L);
                expected.put(patch + " > sweep", 3 * sweeps);
              }
              assertThat(profile.visitsBelow("task[name=" + task + "]", "")).isEqualTo(expected);
            });
  }
}
