package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for the launcher on a node, and listens on no port. It calls {@link RemoteJvms}, starts
 * the JVMs that it gets plans for, and reports their ends. When the job ends, it ends them and
 * hands over what they saved.
 *
 * <p>Arguments: the node's name; the launcher's port, address and name; the numbers of the JVMs.
 */
public final class NodeSupervisor {
  private static final int CONNECT_MILLIS = 20_000;

  /** After SIGTERM, Slurm usually allows 30 s. */
  private static final int HANDOVER_SECONDS = 20;

  private final CountDownLatch done = new CountDownLatch(1);

  /** In whole seconds, which is all that some file systems keep. */
  private final long startMillis = System.currentTimeMillis() / 1000 * 1000;

  private final String host;
  private final List<Integer> numbers;
  private final DataInputStream in;
  private final DataOutputStream out;

  private NodeSupervisor(String host, List<Integer> numbers, Socket socket) throws IOException {
    this.host = host;
    this.numbers = numbers;
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  public static void main(String[] args) {
    Log.useSystemErr();
    List<Integer> numbers = Arrays.stream(args).skip(4).map(Integer::valueOf).toList();
    try (Socket socket = connect(Integer.parseInt(args[1]), List.of(args[2], args[3]))) {
      new NodeSupervisor(args[0], numbers, socket).run();
    } catch (IOException e) {
      Log.error(args[0] + " cannot start its ranks: " + e.getMessage());
      System.exit(1);
    }
  }

  private static Socket connect(int port, List<String> addresses) throws IOException {
    List<String> failures = new ArrayList<>();
    for (String address : addresses.stream().filter(each -> !each.isEmpty()).toList()) {
      Socket socket = new Socket();
      try {
        socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
        RemoteJvms.keepAlive(socket);
        return socket;
      } catch (IOException e) {
        socket.close();
        failures.add(address + ": " + e.getMessage());
      }
    }
    throw new IOException(
        "it does not reach coda run on port %s (%s). Start coda run on one of the nodes."
            .formatted(port, String.join("; ", failures)));
  }

  private void run() throws IOException {
    Map<Integer, JvmPlan> plans = new HashMap<>();
    try {
      greet();
      for (int jvm : numbers) {
        plans.put(jvm, JvmPlan.read(in));
      }
    } catch (IOException calledOff) {
      return; // Another node has failed, and the launcher says so.
    }
    try (LocalJvms jvms = new LocalJvms()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> endOnSignal(jvms)));
      try {
        requireFiles(plans.values().iterator().next());
        jvms.start(numbers, (jvm, address) -> Objects.requireNonNull(plans.get(jvm)), this::report);
      } catch (IOException e) {
        // The launcher ends the other nodes' ranks more gently than srun would.
        Log.error(host + " cannot start its ranks: " + e.getMessage());
        numbers.forEach(jvm -> report(JvmEnd.exited(jvm, 1, false, true, host)));
      }
      awaitEndOfJob(jvms).ifPresent(wanted -> handOver(jvms, wanted));
    } finally {
      done.countDown();
    }
  }

  /** The launcher hears that the JVMs have ended, and then asks for their files. */
  private void endOnSignal(LocalJvms jvms) {
    jvms.close();
    try {
      done.await(HANDOVER_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void handOver(LocalJvms jvms, NodeHandover wanted) {
    jvms.close();
    try {
      synchronized (this) {
        wanted.send(out, startMillis);
      }
    } catch (IOException e) {
      Log.warn(host + " cannot hand over what its ranks saved: " + e + ".");
    }
  }

  private void greet() throws IOException {
    out.writeUTF(System.getenv().getOrDefault(NodeScript.SECRET, ""));
    out.writeUTF(host);
    out.writeInt(numbers.size());
    for (int jvm : numbers) {
      out.writeInt(jvm);
    }
    out.flush();
  }

  private static void requireFiles(JvmPlan plan) throws IOException {
    for (String file : plan.files()) {
      if (!Files.exists(Path.of(file))) {
        throw new IOException(
            "it has no " + file + ". The program and MPJ need the same paths on every node.");
      }
    }
  }

  private synchronized void report(JvmEnd end) {
    try {
      out.write(RemoteJvms.JVM_ENDED);
      end.write(out);
      out.flush();
    } catch (IOException launcherHasGone) {
      // The main thread sees that too.
    }
  }

  private Optional<NodeHandover> awaitEndOfJob(LocalJvms jvms) {
    try {
      int order;
      while ((order = in.read()) == RemoteJvms.SNAPSHOT) {
        jvms.requestSnapshot();
      }
      if (order == RemoteJvms.END_OF_JOB) {
        return in.readBoolean() ? Optional.of(NodeHandover.read(in)) : Optional.empty();
      }
    } catch (IOException broken) {
      // The same as a connection that was closed without a word.
    }
    Log.error("coda run has gone, so its ranks on " + host + " end too.");
    return Optional.empty();
  }
}
