package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.avail.EventListingMain;
import io.codaprof.internal.cli.launcher.EventListing;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "avail",
    description = "Lists the JVM's and PAPI's events, and those that a class exports.",
    footer = {"  coda avail", "  coda avail -cp classes org.example.Scheduler"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AvailCommand implements Callable<Integer> {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  @Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      description = "Where CLASS is; Coda adds itself and MPJ. Default: $CLASSPATH or '.'.")
  @Nullable String classPath;

  @Parameters(
      arity = "0..1",
      paramLabel = "CLASS",
      description = "A class whose static initializer exports events. Its main is not run.")
  @Nullable String className;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Failures.require(
        spec, className != null || classPath == null, "Name the class that exports the events");
    String listing = className == null ? EventListingMain.listing() : listingOf(className);
    spec.commandLine().getOut().print(listing);
    return ExitCode.OK;
  }

  private String listingOf(String name) throws IOException, InterruptedException {
    String path = classPath != null ? classPath : System.getenv().getOrDefault("CLASSPATH", "");
    List<Path> entries = new ArrayList<>(Program.parseClassPath(path));
    Installation installation = Installation.find();
    entries.add(installation.runtime());
    try {
      entries.addAll(installation.mpj().jars());
    } catch (LaunchException withoutMpj) {
      // Most libraries need none. One that does gets an error that names the missing class.
    }
    String listing = EventListing.of(entries, name, TIME_LIMIT);
    if (listing.lines().noneMatch(line -> line.startsWith("sde:::"))) {
      Log.info(name + " exports no event in its static initializer.");
    }
    return listing;
  }
}
