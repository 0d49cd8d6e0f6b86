package io.codaprof.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.TimeClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChainTest {
  /** The words are methods, from the outermost on. */
  static MethodFrame[] stack(String words) {
    return Arrays.stream(words.split(" ", -1))
        .map(
            name ->
                new MethodFrame(
                    name.substring(0, name.lastIndexOf('.')),
                    name.substring(name.lastIndexOf('.') + 1),
                    "()V"))
        .toArray(MethodFrame[]::new);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A.main java.util.Arrays.sort java.util.TimSort.sort | 1 | java.util.Arrays.sort",
        "A.main java.util.Arrays.sort java.util.TimSort.sort A$$Lambda$1.compare A.order | 1 | java.util.Arrays.sort A.order",
        "A.main A.even A.odd A.even A.odd A.leaf | 1 | A.even A.odd A.leaf",
        "java.lang.Thread.run java.util.concurrent.FutureTask.run java.util.stream.AbstractTask.compute A.cell | 0 | A.cell",
        "java.util.concurrent.ForkJoinTask.doExec java.util.DualPivotQuicksort$Sorter.compute java.util.DualPivotQuicksort.sort | 0 | java.util.DualPivotQuicksort$Sorter.compute",
        "A.main org.apache.Fft.transform org.apache.Fft.butterfly | 1 | org.apache.Fft.transform org.apache.Fft.butterfly",
        "A.main java.lang.Class.forName java.lang.ClassLoader.loadClass java.util.zip.Inflater.inflate | 1 | CLASS_LOADING",
        "A.main A.send mpi.Comm.Send mpjbuf.Buffer.write java.io.ObjectOutputStream.writeObject A.writeObject | 1 | A.send mpi.Comm.Send SERIALIZATION",
        "A.main java.io.ObjectOutputStream.writeObject | 1 | java.io.ObjectOutputStream.writeObject",
        "A.main io.codaprof.internal.agent.probe.Methods.open | 1 | foreign"
      })
  void keepsWhatTheProgramCallsAndFoldsTheRest(String words, int from, String expected) {
    Chain chain = new Chain(stack(words), from, TimeClass.COMPUTATION);
    List<String> kept = new ArrayList<>(chain.methods.stream().map(frame -> frame.name).toList());
    if (chain.mpiCall != null) {
      kept.add(chain.mpiCall.name);
    }
    if (chain.cause != null) {
      kept.add(chain.cause.name());
    }
    assertThat(chain.foreign ? "foreign" : String.join(" ", kept)).isEqualTo(expected);
  }
}
