package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.Log;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where the JVMs learn each other's addresses during {@code MPI.Init}. Each sends the secret, its
 * write port, its read port and its number; when all have, each gets the whole list. A program that
 * calls Init again gets another round.
 */
final class Rendezvous implements Closeable {
  /** MPJ reads the list as one string of at most 64 KiB. */
  static final int MOST_JVMS = 1800;

  private record Peer(Socket socket, int writePort, int readPort) {}

  private final int jvms;
  private final GuardedPort port;
  private final SortedMap<Integer, Peer> waiting = new TreeMap<>();
  private boolean met;

  Rendezvous(int jvms, String secret, boolean onNetwork) throws IOException {
    this.jvms = jvms;
    port = new GuardedPort(secret, onNetwork);
    port.open(
        (socket, in) -> {
          Peer peer = new Peer(socket, in.readInt(), in.readInt());
          join(in.readInt(), peer);
        });
  }

  int port() {
    return port.number();
  }

  /** Whether some JVMs wait for the others. */
  synchronized boolean isPending() {
    return !waiting.isEmpty();
  }

  /** Whether all JVMs have met at least once. */
  synchronized boolean hasMet() {
    return met;
  }

  private synchronized void join(int jvm, Peer peer) {
    if (jvm < 0 || jvm >= jvms || waiting.putIfAbsent(jvm, peer) != null) {
      GuardedPort.closeQuietly(peer.socket());
    } else if (waiting.size() == jvms) {
      waiting.values().forEach(each -> answer(each.socket()));
      waiting.clear();
      met = true;
    }
  }

  private void answer(Socket socket) {
    StringBuilder list = new StringBuilder("#Peer Information");
    waiting.forEach(
        (number, peer) -> {
          InetAddress seen = peer.socket().getInetAddress();
          // A peer on the launcher's machine is where the caller has found the launcher.
          InetAddress address = seen.isLoopbackAddress() ? socket.getLocalAddress() : seen;
          list.append(';').append(address.getHostAddress());
          list.append('@').append(peer.readPort()).append('@').append(peer.writePort());
          list.append('@').append(number).append("@0");
        });
    try (socket) {
      new DataOutputStream(socket.getOutputStream()).writeUTF(list.toString());
    } catch (IOException e) {
      Log.warn("cannot answer a rank in MPI.Init: " + e.getMessage());
    }
  }

  @Override
  public synchronized void close() {
    waiting.values().forEach(peer -> GuardedPort.closeQuietly(peer.socket()));
    port.close();
  }
}
