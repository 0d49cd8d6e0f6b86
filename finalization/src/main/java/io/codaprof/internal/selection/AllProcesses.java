package io.codaprof.internal.selection;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.Binomial;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Phase;
import io.codaprof.internal.unification.Reduction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;

/**
 * Reductions over all processes, of which this rank holds one or, in a single JVM, all. Both ways
 * merge in the same order, so they round alike and select the same processes.
 */
record AllProcesses(Neighbours links, int held) {
  /** The result of this rank's subtree. The contributions are by index among the held processes. */
  <T> T reduce(IntFunction<T> contribution, Reduction<T> reduction) throws IOException {
    return links.reduce(Phase.SELECTION, Binomial.reduce(held, contribution, reduction), reduction);
  }

  /** The root's numbers, on every rank. */
  double[] broadcast(double[] numbers) throws IOException {
    return decode(links.broadcast(Phase.SELECTION, encode(numbers)), numbers.length);
  }

  /** The result of all processes, on every rank. */
  <T> T combine(IntFunction<T> contribution, Reduction<T> reduction) throws IOException {
    T subtree = reduce(contribution, reduction);
    return reduction.decode(links.broadcast(Phase.SELECTION, reduction.encode(subtree)));
  }

  /** Merges arrays of this length. */
  double[] combine(int length, IntFunction<double[]> contribution, BinaryOperator<double[]> merge)
      throws IOException {
    return combine(
        contribution,
        new Reduction<double[]>() {
          @Override
          public byte[] encode(double[] value) {
            return AllProcesses.encode(value);
          }

          @Override
          public double[] decode(byte[] message) throws IOException {
            return AllProcesses.decode(message, length);
          }

          @Override
          public double[] merge(double[] lower, double[] higher) {
            return merge.apply(lower, higher);
          }
        });
  }

  /** Adds arrays of this length, element by element. */
  double[] sum(int length, IntFunction<double[]> contribution) throws IOException {
    return combine(
        length,
        contribution,
        (lower, higher) -> {
          for (int i = 0; i < length; i++) {
            lower[i] += higher[i];
          }
          return lower;
        });
  }

  private static byte[] encode(double[] numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Double.BYTES);
    bytes.asDoubleBuffer().put(numbers);
    return bytes.array();
  }

  private static double[] decode(byte[] message, int length) throws IOException {
    require(message.length == length * Double.BYTES, "a vector has the wrong length");
    double[] numbers = new double[length];
    ByteBuffer.wrap(message).asDoubleBuffer().get(numbers);
    return numbers;
  }
}
