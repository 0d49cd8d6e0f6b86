package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/**
 * JVMs on other nodes. A command such as srun or ssh starts {@link NodeSupervisor}s, which call
 * back. They get their plans once all have called, so no rank runs unless every node is there.
 */
final class RemoteJvms implements JvmGroup {
  /** What the launcher sends to end a supervisor's JVMs, and then the supervisor. */
  static final int END_OF_JOB = 0;

  /** What it sends to have their ranks save. */
  static final int SNAPSHOT = 1;

  // What a supervisor's messages begin with.
  static final int JVM_ENDED = 0;
  static final int FILE = 1;
  static final int HANDED_OVER = 2;

  /** How long the last supervisor may call after the first. A queue may delay the first at will. */
  private static final Duration TIME_TO_CALL = Duration.ofMinutes(5);

  private static final Duration TIME_TO_END = ChildProcesses.GRACE.plusSeconds(5);
  private static final Duration TIME_FOR_OUTPUT = Duration.ofSeconds(60);
  private static final Duration TIME_FOR_OUTPUT_AFTER_LOSS = Duration.ofSeconds(3);

  /**
   * A running command that starts the supervisors of some JVMs, and carries their output.
   *
   * @param name names it in messages
   * @param remedy what to do if it fails; a sentence without its full stop
   */
  record Command(Process process, List<Integer> jvms, String name, String remedy) {}

  interface Commands {
    List<Command> start(NodeScript script, ChildProcesses processes) throws IOException;
  }

  private record Node(Socket socket, String host, List<Integer> jvms) {}

  private final Job job;
  private final Commands starter;
  private final GuardedPort port;
  private final ChildProcesses processes = new ChildProcesses();
  private final List<Command> commands = new ArrayList<>();
  private final List<Node> connected = new ArrayList<>();
  private final Set<Integer> awaited = new TreeSet<>();
  private final Set<Integer> ended = new HashSet<>();
  private Consumer<JvmEnd> listener = end -> {};
  private volatile @Nullable NodeResults results;
  private boolean lost;
  private boolean closing;

  RemoteJvms(Job job, String secret, boolean onNetwork, Commands starter) throws IOException {
    this.job = job;
    this.starter = starter;
    port = new GuardedPort(secret, onNetwork);
  }

  /** Lets the kernel find a dead peer in about a minute. A suspended job still answers. */
  static void keepAlive(Socket socket) throws IOException {
    socket.setKeepAlive(true);
    if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
      socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 15);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 5);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 9);
    }
  }

  @Override
  public void handOverTo(NodeResults results) {
    this.results = results;
  }

  @Override
  public synchronized void requestSnapshot() {
    if (awaited.isEmpty() && !closing) {
      for (Node node : connected) {
        try {
          node.socket().getOutputStream().write(SNAPSHOT);
        } catch (IOException e) {
          GuardedPort.closeQuietly(node.socket()); // Its reader reports the loss.
        }
      }
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback does not throw.
  public synchronized void start(List<Integer> numbers, Plans plans, Consumer<JvmEnd> listener)
      throws IOException {
    this.listener = listener;
    awaited.addAll(numbers);
    port.open((socket, in) -> serve(socket, in, plans));
    commands.addAll(starter.start(new NodeScript(job, port.number()), processes));
    for (Command command : commands) {
      command.process().onExit().thenRun(() -> commandEnded(command));
    }
  }

  private synchronized void commandEnded(Command command) {
    // Once the ranks run, their supervisors' connections tell more.
    if (!awaited.isEmpty()) {
      String account =
          "did not start, as %s ended with status %s. %s"
              .formatted(command.name(), command.process().exitValue(), command.remedy());
      int jvm =
          command.jvms().stream()
              .filter(awaited::contains)
              .findFirst()
              .orElse(command.jvms().get(0));
      report(JvmEnd.failed(jvm, "", account));
    }
    notifyAll();
  }

  private void serve(Socket socket, DataInputStream in, Plans plans) throws IOException {
    Node node = new Node(socket, in.readUTF(), new ArrayList<>());
    for (int left = in.readInt(); left > 0; left--) {
      node.jvms().add(in.readInt());
    }
    socket.setSoTimeout(0);
    keepAlive(socket);
    admit(node, plans);
    try {
      while (true) {
        int kind = in.readByte();
        if (kind == JVM_ENDED) {
          report(JvmEnd.read(in, node.host()));
        } else if (kind == FILE && results != null) {
          results.receive(in);
        } else if (kind == HANDED_OVER && results != null) {
          results.handedOver(ranksOf(node));
        }
      }
    } finally {
      disconnected(node);
    }
  }

  private List<Integer> ranksOf(Node node) {
    return node.jvms().stream()
        .flatMap(jvm -> IntStream.range(job.firstRank(jvm), job.firstRank(jvm + 1)).boxed())
        .toList();
  }

  private synchronized void admit(Node node, Plans plans) throws IOException {
    if (closing || node.jvms().isEmpty() || !awaited.containsAll(node.jvms())) {
      throw new IOException("the job does not wait for this caller");
    }
    if (connected.isEmpty()) {
      CompletableFuture.delayedExecutor(TIME_TO_CALL.toSeconds(), TimeUnit.SECONDS)
          .execute(this::giveUpWaiting);
    }
    connected.add(node);
    node.jvms().forEach(awaited::remove);
    if (awaited.isEmpty()) {
      for (Node each : connected) {
        sendPlans(each, plans);
        if (results != null) {
          results.expect(each.host(), ranksOf(each));
        }
      }
    }
  }

  private synchronized void giveUpWaiting() {
    String account =
        "did not start within %s minutes of the first. Check its node"
            .formatted(TIME_TO_CALL.toMinutes());
    awaited.forEach(jvm -> report(JvmEnd.failed(jvm, "", account)));
  }

  private static void sendPlans(Node node, Plans plans) {
    Socket socket = node.socket();
    try {
      DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
      for (int jvm : node.jvms()) {
        plans.of(jvm, socket.getLocalAddress().getHostAddress()).write(out);
      }
      out.flush();
    } catch (IOException e) {
      GuardedPort.closeQuietly(socket); // Its reader reports the loss.
    }
  }

  private synchronized void disconnected(Node node) {
    if (!awaited.isEmpty()) {
      // Most likely its command is failing for another node, and will tell more.
      awaited.addAll(node.jvms());
    } else if (!ended.containsAll(node.jvms())) {
      lost = true;
      node.jvms().forEach(jvm -> report(JvmEnd.failed(jvm, node.host(), "was lost")));
    }
    connected.remove(node);
    notifyAll();
  }

  private synchronized void report(JvmEnd end) {
    if (ended.add(end.jvm())) {
      listener.accept(end);
    }
  }

  @Override
  public void close() {
    try {
      endSupervisors();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    processes.close();
    port.close();
  }

  private synchronized void endSupervisors() throws InterruptedException {
    boolean first = !closing;
    closing = true;
    if (first) {
      connected.forEach(this::sayEnd);
    }
    if (!awaitSupervisors()) {
      List<String> hosts = connected.stream().map(Node::host).distinct().toList();
      Log.warn("no answer from " + String.join(", ", hosts) + "; ranks may still run there.");
      connected.clear();
      lost = true;
    }
    if (awaited.isEmpty()) {
      await(
          () -> commands.stream().noneMatch(command -> command.process().isAlive()),
          lost ? TIME_FOR_OUTPUT_AFTER_LOSS : TIME_FOR_OUTPUT);
    }
  }

  /** The time to end begins anew for as long as files are coming in. */
  private boolean awaitSupervisors() throws InterruptedException {
    long before = bytesReceived();
    while (!await(connected::isEmpty, TIME_TO_END)) {
      if (before == bytesReceived()) {
        return false;
      }
      before = bytesReceived();
    }
    return true;
  }

  private long bytesReceived() {
    return results == null ? 0 : results.bytesReceived();
  }

  private void sayEnd(Node node) {
    try {
      if (awaited.isEmpty()) {
        DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(node.socket().getOutputStream()));
        out.write(END_OF_JOB);
        out.writeBoolean(results != null);
        if (results != null) {
          results.request(ranksOf(node)).write(out);
        }
        out.flush();
      }
      node.socket().shutdownOutput();
    } catch (IOException e) {
      GuardedPort.closeQuietly(node.socket());
    }
  }

  private synchronized boolean await(BooleanSupplier condition, Duration limit)
      throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return condition.getAsBoolean();
  }
}
