package io.codaprof.internal.snapshot;

import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.unification.ProtoReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;

/**
 * A process as a message: a snapshot without its header, and so without the process's attributes.
 */
public final class ProfileCodec {
  private ProfileCodec() {}

  public static byte[] encode(ProcessProfile profile) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SnapshotEncoder.finishWith(profile, new Blocks.Writer(bytes));
    return bytes.toByteArray();
  }

  public static ProcessProfile decode(byte[] message) throws IOException {
    ProfileDecoder profile = new ProfileDecoder();
    for (var blocks = new Blocks.Reader(new ByteArrayInputStream(message)); blocks.hasNext(); ) {
      for (ProtoReader in = blocks.next(); in.next(); ) {
        profile.add(in);
      }
    }
    return profile.finish(Map.of());
  }
}
