package io.codaprof.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.Modifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PublicApiTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @MethodSource("io.codaprof.compatibility.Release#all")
  void programsOfTheReleaseStillCompileAndLink(Release release) throws Exception {
    assertThat(new ApiComparison(release).breaks(scratch))
        .containsExactlyInAnyOrderElementsOf(release.lines("api-breaks.txt"));
  }

  @Test
  void aBreakInAnyPackageFails() throws Exception {
    ApiComparison api = new ApiComparison(Release.first());
    api.today.getMethod("io.codaprof.Coda", "finish").setName("end");
    api.today.getMethod("io.codaprof.events.Library", "named").setModifiers(Modifier.STATIC);
    api.today.get("io.codaprof.Region$Role").getField("IO").setName("INPUT_OUTPUT");
    api.today.get("io.codaprof.analysis.CubeFile").setInterfaces(new CtClass[0]);
    api.today
        .getMethod("io.codaprof.Region", "exit")
        .setExceptionTypes(new CtClass[] {api.today.get("java.io.IOException")});
    addMethod(api.today.get("io.codaprof.model.Model"), "unit");

    assertThat(api.breaks(scratch))
        .contains(
            "io.codaprof.Coda.finish(): METHOD_REMOVED",
            "io.codaprof.events.Library.named(java.lang.String): METHOD_LESS_ACCESSIBLE",
            "io.codaprof.Region$Role.IO: FIELD_REMOVED",
            "io.codaprof.analysis.CubeFile as java.io.Closeable: INTERFACE_REMOVED",
            "io.codaprof.Region.exit(): METHOD_NOW_THROWS_CHECKED_EXCEPTION",
            "io.codaprof.model.Model.unit(): ANNOTATION_ELEMENT_NOW_REQUIRED");
  }

  @Test
  void aHiddenClassFails() throws Exception {
    ApiComparison api = new ApiComparison(Release.first());
    api.today.get("io.codaprof.Associations").setModifiers(Modifier.FINAL);
    assertThat(api.breaks(scratch))
        .anyMatch(each -> each.startsWith("io.codaprof.Associations: CLASS_"));
  }

  @Test
  void additionsAndTheLossOfMembersWithInternalTypesPass() throws Exception {
    ApiComparison api = new ApiComparison(Release.first());
    addMethod(api.today.get("io.codaprof.analysis.CubeFile"), "added");
    CtClass internal = api.released.makeClass("io.codaprof.internal.Gone");
    addMethod(api.released.get("io.codaprof.analysis.Metric"), "removed", internal);
    assertThat(api.breaks(scratch)).isEqualTo(new ApiComparison(Release.first()).breaks(scratch));
  }

  private static void addMethod(CtClass type, String name, CtClass... parameters) throws Exception {
    type.addMethod(new CtMethod(CtClass.intType, name, parameters, type));
  }
}
