package io.codaprof.internal.cli.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import org.junit.jupiter.api.Test;

class RendezvousTest {
  private static Socket greet(Rendezvous rendezvous, String greeting) throws IOException {
    Socket socket =
        new Socket(InetAddress.getAllByName(GuardedPort.LOOPBACK)[0], rendezvous.port());
    socket.setSoTimeout(60_000);
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    out.writeUTF(greeting);
    out.writeInt(1);
    out.writeInt(2);
    out.writeInt(0);
    out.flush();
    return socket;
  }

  @Test
  void answersOnlyThoseWhoKnowTheSecret() throws IOException {
    try (Rendezvous rendezvous = new Rendezvous(1, "secret", false)) {
      try (Socket stranger = greet(rendezvous, "Sending Info")) {
        assertThatThrownBy(() -> new DataInputStream(stranger.getInputStream()).readUTF())
            .isInstanceOfAny(EOFException.class, SocketException.class);
      }
      assertThat(rendezvous.hasMet()).isFalse();

      try (Socket rank = greet(rendezvous, "secret")) {
        assertThat(new DataInputStream(rank.getInputStream()).readUTF()).endsWith("@2@1@0@0");
      }
    }
  }
}
