package io.codaprof.internal.cli.launcher;

import static java.util.stream.Collectors.joining;

import io.codaprof.internal.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Hosts that ssh reaches. Each gets one connection, since sshd drops too many at a time. */
public record SshHosts(List<String> lines) implements LaunchMethod {
  /**
   * Runs the script on the first line of its input, where other users cannot see the secret or the
   * environment. As one quoted word, it means the same to every login shell.
   */
  private static final String BOOTSTRAP = "read -r line; eval \"$(echo \"$line\" | base64 -d)\"";

  private static final Pattern THIS_MACHINE = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|::1");

  /** The variables that describe a machine or a login, and so stay behind. */
  private static final Pattern OF_THIS_LOGIN =
      Pattern.compile(
          "(SSH|XDG|DBUS|SLURMD?|BASH)_.*|HOST(NAME)?|HOME|USER|LOGNAME|SHELL|DISPLAY|XAUTHORITY"
              + "|TMPDIR|KRB5CCNAME|(OLD)?PWD|SHLVL|SHELLOPTS|BASHOPTS|E?UID|PPID|IFS|_");

  /** How many different hosts there are. */
  public int count() {
    return (int) lines.stream().distinct().count();
  }

  @Override
  public boolean usesNetwork() {
    return !lines.stream().allMatch(THIS_MACHINE.asMatchPredicate());
  }

  /** The JVMs of each host. A line is a place for a rank, or on hybdev a host is one for a JVM. */
  Map<String, List<Integer>> place(Device device, int jvms) {
    List<String> places = device == Device.HYBDEV ? lines.stream().distinct().toList() : lines;
    Map<String, List<Integer>> placed = new LinkedHashMap<>();
    int place = 0;
    for (int jvm = 0; jvm < jvms; jvm++) {
      if (jvm == Job.firstOfShare(place + 1, jvms, places.size())) {
        place++;
      }
      placed.computeIfAbsent(places.get(place), host -> new ArrayList<>()).add(jvm);
    }
    return placed;
  }

  @Override
  public JvmGroup open(Job job, String secret) throws IOException {
    return new RemoteJvms(
        job,
        secret,
        usesNetwork(),
        (script, processes) -> {
          List<RemoteJvms.Command> commands = new ArrayList<>();
          for (var host : place(job.device(), job.jvms()).entrySet()) {
            commands.add(start(host.getKey(), host.getValue(), script, secret, processes));
          }
          return commands;
        });
  }

  private static RemoteJvms.Command start(
      String host, List<Integer> jvms, NodeScript script, String secret, ChildProcesses processes)
      throws IOException {
    boolean here = THIS_MACHINE.matcher(host).matches();
    Process process =
        processes.start(
            new ProcessBuilder(here ? List.of("/bin/sh", "-c", BOOTSTRAP) : ssh(host))
                .inheritIO()
                .redirectInput(Redirect.PIPE));
    String text =
        exports(System.getenv())
            + exports(Map.of(NodeScript.SECRET, secret))
            + script.text(
                here ? GuardedPort.LOOPBACK : "${SSH_CONNECTION%% *}",
                jvms.stream().map(Object::toString).collect(joining(" ")));
    GuardedPort.inBackground(() -> feed(process, text, jvms.contains(0)));
    return new RemoteJvms.Command(
        process,
        jvms,
        here ? "the shell" : "ssh to " + host,
        here
            ? "Its reason is above"
            : "Its reason is above; 'ssh %s true' must work without a question".formatted(host));
  }

  private static List<String> ssh(String host) {
    return List.of(
        "ssh",
        "-T",
        "-oBatchMode=yes",
        "-oConnectTimeout=20",
        host,
        "exec /bin/sh -c " + Shell.word(BOOTSTRAP));
  }

  /** Whether a variable of this name goes to other hosts. */
  static boolean travels(String name) {
    return name.matches("[A-Za-z_]\\w*") && !OF_THIS_LOGIN.matcher(name).matches();
  }

  static String exports(Map<String, String> environment) {
    return environment.entrySet().stream()
        .filter(variable -> travels(variable.getKey()))
        .map(
            variable ->
                "export " + variable.getKey() + "=" + Shell.word(variable.getValue()) + "\n")
        .collect(joining());
  }

  private static void feed(Process process, String script, boolean withInput) {
    try (OutputStream out = process.getOutputStream()) {
      Charset charset = Charset.forName(System.getProperty("native.encoding"));
      out.write(Base64.getEncoder().encode(script.getBytes(charset)));
      out.write('\n');
      out.flush();
      if (withInput) {
        InputRelay.copyTo(out);
      }
    } catch (IOException | InterruptedException ended) {
      // The end of the process is reported, with its status.
    }
  }
}
