package io.codaprof.e2e;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.codaprof.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What may depend on what, and what is in the jars. */
class StructureIT {
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          uses("measurement-core"),
          uses("thread-aggregation", "measurement-core"),
          uses("system-tree"),
          uses("unification", "measurement-core", "system-tree"),
          uses("cube-writer", "measurement-core"),
          uses("finalization", "thread-aggregation", "unification", "cube-writer"),
          uses("agent", "measurement-core"),
          uses("sampling", "measurement-core"),
          uses("counters", "measurement-core"),
          uses("trace", "unification"),
          uses("mpj-runtime", "agent", "sampling", "counters", "trace", "finalization"),
          uses("tools/analysis", "finalization"),
          uses("tools/traces", "tools/analysis", "trace"),
          uses("tools/viewer", "tools/traces"),
          uses("tools/modelling", "tools/analysis"),
          uses("tools/prediction", "tools/traces"),
          uses(
              "tools/cli",
              "counters",
              "tools/traces",
              "tools/viewer",
              "tools/modelling",
              "tools/prediction"),
          uses("examples", "mpj-runtime"));

  private static final Set<String> NOT_SHIPPED = Set.of("testing/test-support", "jmh");

  private static JavaClasses shipped;

  private static Map.Entry<String, List<String>> uses(String module, String... used) {
    return Map.entry(module, List.of(used));
  }

  private static Set<String> reachable(String module) {
    Set<String> modules = new HashSet<>(Set.of(module));
    USES.get(module).forEach(used -> modules.addAll(reachable(used)));
    return modules;
  }

  private static Path classFolder(String module) {
    return Sandbox.CHECKOUT.resolve(module).resolve("target/classes");
  }

  private static List<JavaClass> classesOf(String module) {
    Path folder = classFolder(module);
    return shipped.stream().filter(each -> classFile(each).startsWith(folder)).toList();
  }

  private static Path classFile(JavaClass type) {
    return Path.of(type.getSource().orElseThrow().getUri());
  }

  @BeforeAll
  static void importClasses() {
    shipped =
        new ClassFileImporter()
            .importPaths(USES.keySet().stream().map(StructureIT::classFolder).toList());
  }

  private static Stream<JavaClass> targets(JavaClass origin) {
    return origin.getDirectDependenciesFromSelf().stream()
        .map(Dependency::getTargetClass)
        .map(JavaClass::getBaseComponentType);
  }

  @Test
  void everyModuleHasItsArrows() throws IOException {
    try (Stream<Path> folders = Files.walk(Sandbox.CHECKOUT, 2)) {
      assertThat(
              folders
                  .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
                  .map(folder -> Sandbox.CHECKOUT.relativize(folder).toString())
                  .filter(name -> !NOT_SHIPPED.contains(name)))
          .containsExactlyInAnyOrderElementsOf(USES.keySet());
    }
  }

  @Test
  void arrowsPointOneWay() {
    Map<String, List<JavaClass>> classes = new HashMap<>();
    Map<String, String> owners = new HashMap<>();
    for (String module : USES.keySet()) {
      classes.put(module, classesOf(module));
      assertThat(classes.get(module)).as(module).isNotEmpty();
      classes.get(module).forEach(each -> owners.put(each.getName(), module));
    }
    Pattern internal = Pattern.compile("io\\.codaprof\\.internal\\..*");
    Pattern mpj = Pattern.compile("(mpi|mpjdev|mpjbuf|xdev)\\..*");
    classes.forEach(
        (module, own) -> {
          Set<String> allowed = reachable(module);
          for (JavaClass origin : own) {
            assertThat(targets(origin).map(JavaClass::getName))
                .as("what %s in %s uses", origin.getName(), module)
                .allMatch(name -> allowed.contains(owners.getOrDefault(name, module)))
                .noneMatch((module.equals("examples") ? internal : mpj).asMatchPredicate());
          }
        });
  }

  /** A node of the call tree is its own scope, so that entering a region allocates nothing. */
  @Test
  void packagesFormNoCycleExceptThroughScope() {
    slices()
        .matching("(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            JavaClass.Predicates.resideInAPackage("io.codaprof.internal.."),
            JavaClass.Predicates.equivalentTo(Region.Scope.class))
        .check(shipped);
  }

  @Test
  void noTwoInternalClassesShareAName() {
    Map<String, List<String>> packagesByName =
        shipped.stream()
            .filter(each -> each.getName().startsWith("io.codaprof.internal."))
            .filter(each -> each.isTopLevelClass() && !each.getName().endsWith("package-info"))
            .collect(
                groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getPackageName, toList())));

    assertThat(packagesByName).isNotEmpty();
    assertThat(packagesByName.entrySet()).filteredOn(each -> each.getValue().size() > 1).isEmpty();
  }

  @Test
  void codaJarHoldsNoForeignClass() throws IOException {
    assertThat(entries(Sandbox.CODA_JAR))
        .contains("io/codaprof/Coda.class")
        .filteredOn(name -> name.endsWith(".class"))
        // zstd-jni cannot be renamed, so it lies where no class path finds it.
        .allMatch(name -> name.startsWith("io/codaprof/") || name.startsWith("META-INF/coda/"))
        .noneMatch(name -> name.matches(".*/(mpi/MPI|mpjdev/.*|mpjbuf/.*|xdev/.*)\\.class"));
  }

  @Test
  void onlyTheStarterReachesTheRanks() throws IOException {
    assertThat(entries(Sandbox.CHECKOUT.resolve("tools/cli/target/cli-starter.jar")))
        .filteredOn(name -> name.endsWith(".class"))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("io/codaprof/internal/cli/starter/"));
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
