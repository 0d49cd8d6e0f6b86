package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.Job;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "classpath",
    description = "Prints the class path to compile against: coda.jar and mpj.jar.",
    footer = "  javac -cp \"$(coda classpath)\" -d classes Main.java")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ClasspathCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    Installation installation = Installation.find();
    spec.commandLine()
        .getOut()
        .println(Job.classPath(List.of(installation.runtime(), installation.mpj().api())));
  }
}
