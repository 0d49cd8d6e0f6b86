package io.codaprof.internal.unification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class PackedNumbersTest {
  @Property(tries = 200, seed = "1")
  void areTheBytesOfTheLibrary(@ForAll @Size(min = 1, max = 20) int[] values) throws IOException {
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    CodedOutputStream library = CodedOutputStream.newInstance(expected);
    for (int value : values) {
      library.writeUInt32NoTag(value);
    }
    library.flush();

    assertThat(new ProtoWriter().packed(1, values).toBytes())
        .isEqualTo(new ProtoWriter().bytes(1, expected.toByteArray()).toBytes());
    assertThat(read(expected.toByteArray())).isEqualTo(values);
  }

  @Example
  void aDamagedNumberIsRefused() {
    assertThatThrownBy(() -> read(new byte[] {1, -1})).hasMessageContaining("cut off");
    byte[] eleven = new byte[11];
    Arrays.fill(eleven, 0, 10, (byte) -1);
    assertThatThrownBy(() -> read(eleven)).hasMessageContaining("too long");
  }

  private static int[] read(byte[] body) throws IOException {
    ProtoReader in = new ProtoReader(new ProtoWriter().bytes(1, body).toBytes());
    in.next();
    return in.packed();
  }
}
