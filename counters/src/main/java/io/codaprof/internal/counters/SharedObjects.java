package io.codaprof.internal.counters;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds native libraries with no native code, so that JNA loads only if there is one to call. */
final class SharedObjects {
  private static final String PAPI = "libpapi\\.so[.\\d]*";

  /** The names of a library's symbols lie near the start of its file. */
  private static final int MOST_BYTES = 16 << 20;

  private static final int CHUNK = 1 << 16;

  private SharedObjects() {}

  static Optional<String> papi() {
    return papi(System.getenv().getOrDefault("LD_LIBRARY_PATH", ""), "/etc/ld.so.cache");
  }

  /** Looks where the dynamic linker does, for any version. */
  static Optional<String> papi(String libraryPath, String linkerCache) {
    for (String directory : libraryPath.split(":", -1)) {
      String[] names = new File(directory).list();
      if (names != null) {
        Arrays.sort(names);
        for (String name : names) {
          File file = new File(directory, name);
          if (name.startsWith("libpapi") && name.matches(PAPI) && file.isFile()) {
            return Optional.of(file.getAbsolutePath());
          }
        }
      }
    }
    String cache = read(linkerCache);
    if (cache.contains("/libpapi.so")) {
      Matcher entry = Pattern.compile("\0(/[^\0]*/" + PAPI + ")(?=\0)").matcher(cache);
      while (entry.find()) {
        if (new File(entry.group(1)).isFile()) {
          return Optional.of(entry.group(1));
        }
      }
    }
    return Optional.empty();
  }

  /** The files whose code this process has mapped, but for the JDK's. */
  static Set<String> loaded() {
    Set<String> files = new LinkedHashSet<>();
    String jdk = System.getProperty("java.home") + "/";
    String maps = read("/proc/self/maps");
    for (int at = maps.indexOf(" r-xp "); at >= 0; at = maps.indexOf(" r-xp ", at + 1)) {
      int start = maps.indexOf('/', at);
      int end = maps.indexOf('\n', at);
      if (start >= 0 && start < end && !maps.startsWith(jdk, start)) {
        byte[] name = maps.substring(start, end).getBytes(StandardCharsets.ISO_8859_1);
        files.add(new String(name, StandardCharsets.UTF_8));
      }
    }
    return files;
  }

  /** Whether the file holds this text. It takes little memory, since the heap is the program's. */
  static boolean mentions(String file, String symbol) {
    try (InputStream in = new FileInputStream(file)) {
      String overlap = "";
      for (int done = 0; done < MOST_BYTES; done += CHUNK) {
        String chunk = overlap + new String(in.readNBytes(CHUNK), StandardCharsets.ISO_8859_1);
        if (chunk.length() < CHUNK || chunk.contains(symbol)) {
          return chunk.contains(symbol);
        }
        overlap = chunk.substring(chunk.length() - symbol.length());
      }
      return false;
    } catch (IOException e) {
      return false;
    }
  }

  /** A character for each byte, or nothing. A stream, unlike a channel, ignores interrupts. */
  static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
