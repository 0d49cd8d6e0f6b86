package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Shell;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;

/** The shell script that checks a node, and runs a {@link NodeSupervisor} on it. */
record NodeScript(Job job, int port) {
  /** The variable that takes the job's secret to a node, as all users can read a command line. */
  static final String SECRET = "_CODA_SECRET";

  /** These are meant for the ranks, which get them back from their plans. */
  static final List<String> JAVA_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /**
   * Both arguments are shell text. The script fails only if the node cannot take part: a later
   * failure would let srun kill the other ranks before they have saved their measurements. Slurm
   * signals every process of a step, so all ignore SIGUSR1 unless they set a handler. A JVM that is
   * ended as it starts prints an error, which must stay out of the job's output.
   *
   * @param address gives the launcher's address as the node sees it, or nothing
   * @param jvms gives the numbers of the JVMs to start
   */
  String text(String address, String jvms) {
    return checks(job)
        + """
        unset %s
        trap : HUP INT TERM
        [ -z "$SLURM_JOB_ID" ] || trap '' USR1
        "$java" -Xmx64m -Xms4m -XX:+UseSerialGC -Xint -XX:-UsePerfData \\
          -XX:+DisplayVMOutputToStderr -cp "$jar" %s "$(uname -n)" %s "%s" %s %s
        status=$?
        [ $status -gt 128 ] || exit $status
        """
            .formatted(
                String.join(" ", JAVA_VARIABLES),
                NodeSupervisor.class.getName(),
                port,
                address,
                Shell.word(launcherName()),
                jvms);
  }

  /**
   * Enters the working directory and sets {@code java} and {@code jar}, or says what is missing.
   */
  static String checks(Job job) {
    return """
        directory=%s java=%s jar=%s
        refuse() { printf '[coda] error: %%s has no %%s\\n' "$(uname -n)" "$1" >&2; exit 1; }
        cd "$directory" 2>/dev/null ||
          refuse "directory $directory. Start the job in one that every node has."
        command -v "$java" >/dev/null ||
          refuse "$java. Set JAVA_HOME to a Java 17 or later that every node has."
        [ -r "$jar" ] || refuse "$jar. Install Coda at the same path on every node."
        """
        .formatted(
            Shell.word(Path.of("").toAbsolutePath().toString()),
            Shell.word(job.java().toString()),
            Shell.word(job.commandJar().toString()));
  }

  private static String launcherName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException unresolved) {
      return "";
    }
  }
}
