package io.codaprof.internal.cli.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.Log;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Where the JVMs learn each other's ports during {@code MPI.Init}. Each sends the secret, its write
 * port, its read port and its number; when all have, each gets the whole list. A program that calls
 * Init again gets another round.
 */
final class Rendezvous implements Closeable {
  static final String HOST = "127.0.0.1";

  private record Peer(Socket socket, int writePort, int readPort) {}

  private static final int GREETING_MILLIS = 60_000;

  private final String secret = UUID.randomUUID().toString();
  private final int jvms;
  private final ServerSocket server;
  private final SortedMap<Integer, Peer> waiting = new TreeMap<>();
  private boolean met;

  @SuppressWarnings("AddressSelection") // The ranks are given this very address, never ::1.
  Rendezvous(int jvms) throws IOException {
    this.jvms = jvms;
    server = new ServerSocket(0, Math.max(jvms, 50), InetAddress.getByName(HOST));
    inBackground(this::accept);
  }

  int port() {
    return server.getLocalPort();
  }

  /** What tells the job's ranks from other users of this machine. */
  String secret() {
    return secret;
  }

  /** Whether some JVMs wait for the others. */
  synchronized boolean isPending() {
    return !waiting.isEmpty();
  }

  /** Whether all JVMs have met at least once. */
  synchronized boolean hasMet() {
    return met;
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = server.accept();
        // A caller that says nothing must not hold up the rest.
        inBackground(() -> greet(socket));
      }
    } catch (IOException e) {
      if (!server.isClosed()) {
        Log.error("the ranks cannot reach the launcher: " + e.getMessage());
      }
    }
  }

  private void greet(Socket socket) {
    try {
      DataInputStream in = new DataInputStream(socket.getInputStream());
      socket.setSoTimeout(GREETING_MILLIS);
      if (!MessageDigest.isEqual(secret.getBytes(UTF_8), in.readUTF().getBytes(UTF_8))) {
        closeQuietly(socket);
        return;
      }
      Peer peer = new Peer(socket, in.readInt(), in.readInt());
      join(in.readInt(), peer);
    } catch (IOException e) {
      closeQuietly(socket); // Not one of ours, or it died, which the launcher sees for itself.
    }
  }

  private synchronized void join(int jvm, Peer peer) {
    if (jvm < 0 || jvm >= jvms || waiting.putIfAbsent(jvm, peer) != null) {
      closeQuietly(peer.socket());
    } else if (waiting.size() == jvms) {
      StringBuilder list = new StringBuilder("#Peer Information");
      waiting.forEach(
          (number, each) ->
              list.append(
                  ";"
                      + HOST
                      + "@"
                      + each.readPort()
                      + "@"
                      + each.writePort()
                      + "@"
                      + number
                      + "@0"));
      waiting.values().forEach(each -> answer(each.socket(), list.toString()));
      waiting.clear();
      met = true;
    }
  }

  private static void answer(Socket socket, String text) {
    try (socket) {
      new DataOutputStream(socket.getOutputStream()).writeUTF(text);
    } catch (IOException e) {
      Log.warn("cannot answer a rank in MPI.Init: " + e.getMessage());
    }
  }

  private static void closeQuietly(Socket socket) {
    try {
      socket.close();
    } catch (IOException ignored) {
      // Nothing was written, so nothing is lost.
    }
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "coda-rendezvous");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public synchronized void close() throws IOException {
    waiting.values().forEach(peer -> closeQuietly(peer.socket()));
    server.close();
  }
}
