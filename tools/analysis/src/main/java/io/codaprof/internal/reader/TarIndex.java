package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the members of a tar archive. Libraries refuse what CUBE writes: wrong checksums, and zero
 * blocks between members.
 */
final class TarIndex {
  static final int BLOCK = 512;
  private static final byte[] ZEROS = new byte[BLOCK];
  private static final Pattern PAX_SIZE = Pattern.compile("(?m)^\\d+ size=(\\d{1,18})$");
  private static final Pattern OCTAL = Pattern.compile("[0-7]+");
  private static final int MAX_PAX_BYTES = 1 << 20;

  private final Storage storage;
  private final @Nullable InputStream pending;
  private final byte[] buffer = new byte[1 << 16];

  /** {@code pending}, if given, is copied into the storage only as far as the headers are sound. */
  TarIndex(Storage storage, @Nullable InputStream pending) {
    this.storage = storage;
    this.pending = pending;
  }

  static boolean isHeader(byte[] block) {
    return block.length == BLOCK
        && (text(block, 257, 5).equals("ustar")
            || OCTAL.matcher(text(block, 124, 12).trim()).matches());
  }

  Map<String, ByteRange> members() throws IOException {
    Map<String, ByteRange> members = new HashMap<>();
    byte[] header = new byte[BLOCK];
    long position = 0;
    long padding = 0;
    long paxSize = -1;
    int count = 0;
    while (reaches(position + 1)) {
      Arrays.fill(header, (byte) 0);
      boolean whole = reaches(position + BLOCK);
      storage.read(position, header, 0, whole ? BLOCK : (int) (storage.length() - position));
      position += BLOCK;
      if (Arrays.equals(header, ZEROS)) {
        padding += BLOCK;
        if (padding > Limits.PADDING_BYTES) {
          throw Unreadable.beyondLimit(
              "it has more than " + (Limits.PADDING_BYTES >> 20) + " MiB of padding");
        }
        continue;
      }
      if (!whole) {
        throw Unreadable.truncated("it ends inside a tar header");
      }
      if (++count > Limits.MEMBERS) {
        throw Unreadable.beyondLimit("it has more than " + Limits.MEMBERS + " members");
      }
      String name = text(header, 0, 100).replaceFirst("^\\./", "");
      ByteRange member =
          new ByteRange(
              name, storage, position, paxSize >= 0 ? paxSize : size(header, position - BLOCK));
      if (!reaches(position + member.size())) {
        throw Unreadable.truncated("it ends inside " + Unreadable.quote(name));
      }
      byte type = header[156];
      paxSize = type == 'x' ? paxSize(member) : -1;
      if ((type == '0' || type == 0) && members.put(name, member) != null) {
        throw Unreadable.damaged("it holds " + Unreadable.quote(name) + " twice");
      }
      position += (member.size() + BLOCK - 1) / BLOCK * BLOCK;
    }
    return members;
  }

  private boolean reaches(long end) throws IOException {
    if (pending != null && end > Limits.INFLATED_BYTES) {
      throw Storage.tooLarge();
    }
    while (storage.length() < end) {
      int count = pending == null ? -1 : pending.read(buffer);
      if (count < 0) {
        return false;
      }
      storage.append(buffer, count);
    }
    return true;
  }

  private static long size(byte[] header, long position) throws Unreadable {
    if (header[124] == (byte) 0x80) {
      long base256 = ByteBuffer.wrap(header).getLong(128);
      if (base256 >>> 60 == 0) {
        return base256;
      }
    }
    String digits = text(header, 124, 12).trim();
    if (!OCTAL.matcher(digits).matches()) {
      throw Unreadable.damaged("there is no tar header at byte " + position);
    }
    return Long.parseLong(digits, 8);
  }

  private static long paxSize(ByteRange pax) throws IOException {
    ByteBuffer records = pax.read(0, (int) Math.min(pax.size(), MAX_PAX_BYTES));
    Matcher size = PAX_SIZE.matcher(StandardCharsets.ISO_8859_1.decode(records));
    return size.find() ? Long.parseLong(size.group(1)) : -1;
  }

  private static String text(byte[] header, int offset, int width) {
    int length = 0;
    while (length < width && header[offset + length] != 0) {
      length++;
    }
    return new String(header, offset, length, StandardCharsets.UTF_8);
  }
}
