package io.codaprof.internal.cli.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.Log;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;

/** A port of the system's choice, which serves only callers that first send the job's secret. */
final class GuardedPort implements Closeable {
  static final String LOOPBACK = "127.0.0.1";

  private static final int GREETING_MILLIS = 60_000;
  private static final int BACKLOG = 4096;

  interface Service {
    /** Takes over the socket, on a thread of its own. If this throws, the socket is closed. */
    void serve(Socket socket, DataInputStream in) throws IOException;
  }

  private final ServerSocket server;
  private final String secret;

  @SuppressWarnings("AddressSelection") // The ranks are given this very address, never ::1.
  GuardedPort(String secret, boolean onNetwork) throws IOException {
    this.secret = secret;
    server = new ServerSocket(0, BACKLOG, onNetwork ? null : InetAddress.getByName(LOOPBACK));
  }

  int number() {
    return server.getLocalPort();
  }

  void open(Service service) {
    inBackground(
        () -> {
          try {
            while (true) {
              Socket socket = server.accept();
              // A caller that says nothing must not hold up the rest.
              inBackground(() -> greet(socket, service));
            }
          } catch (IOException e) {
            if (!server.isClosed()) {
              Log.error("the ranks cannot reach the launcher: " + e.getMessage());
            }
          }
        });
  }

  private void greet(Socket socket, Service service) {
    try {
      DataInputStream in = new DataInputStream(socket.getInputStream());
      socket.setSoTimeout(GREETING_MILLIS);
      if (MessageDigest.isEqual(secret.getBytes(UTF_8), in.readUTF().getBytes(UTF_8))) {
        service.serve(socket, in);
      } else {
        closeQuietly(socket);
      }
    } catch (IOException e) {
      closeQuietly(socket); // Not one of ours, or it died, which the launcher sees for itself.
    }
  }

  static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException ignored) {
      // Nothing is left to write, so nothing is lost.
    }
  }

  static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "coda-launcher");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    closeQuietly(server);
  }
}
