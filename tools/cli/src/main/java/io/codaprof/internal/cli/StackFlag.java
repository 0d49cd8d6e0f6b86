package io.codaprof.internal.cli;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JVM's flag that gives threads room for the larger frames of measured methods. */
final class StackFlag {
  /** docs/running.md has the measurement behind it. */
  private static final int FACTOR = 32;

  private static final BigInteger LARGEST_BYTES = BigInteger.ONE.shiftLeft(30);
  private static final Pattern SIZE =
      Pattern.compile("(-Xss|-XX:ThreadStackSize=)(\\d+)([kKmMgG]?)");

  private StackFlag() {}

  /** A multiple of the stack that these flags ask for, or of Java's default. */
  static String of(List<String> jvmFlags) {
    BigInteger bytes = BigInteger.ZERO;
    for (String flag : jvmFlags) {
      Matcher size = SIZE.matcher(flag);
      if (size.matches()) {
        int unit = List.of("", "k", "m", "g").indexOf(size.group(3).toLowerCase(Locale.ROOT));
        // ThreadStackSize counts KiB.
        bytes =
            new BigInteger(size.group(2))
                .shiftLeft(10 * (size.group(1).equals("-Xss") ? unit : unit + 1));
      }
    }
    if (bytes.signum() == 0) {
      boolean x64 = List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
      bytes = BigInteger.valueOf(x64 ? 1 << 20 : 2 << 20);
    }
    return "-Xss"
        + bytes.multiply(BigInteger.valueOf(FACTOR)).min(LARGEST_BYTES).shiftRight(10)
        + "k";
  }
}
