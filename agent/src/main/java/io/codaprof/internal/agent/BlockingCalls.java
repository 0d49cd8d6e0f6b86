package io.codaprof.internal.agent;

import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls of the JDK whose time is waiting or I/O. */
final class BlockingCalls {
  static final RegionDef SYNCHRONIZED = waiting("synchronized");

  private static final String CONCURRENT = "java/util/concurrent/";
  private static final String CHANNELS = "java/nio/channels/";

  /** Marks a method that blocks only in the form that takes a time limit. */
  private static final String TIMED = "+";

  private static final String PRIMITIVES = "Boolean Byte Char Short Int Long Float Double UTF";

  private static final List<String> IN_MEMORY =
      List.of(
          "java/io/ByteArrayInputStream",
          "java/io/ByteArrayOutputStream",
          "java/io/CharArrayReader",
          "java/io/CharArrayWriter",
          "java/io/StringReader",
          "java/io/StringWriter");

  private record Call(String type, boolean onlyTimed, RegionDef region) {}

  private final Map<String, List<Call>> byMethod = new HashMap<>();

  /** Where several types fit a call, the first names it. */
  BlockingCalls() {
    waits("java/lang/Object", "wait");
    waits("java/lang/Thread", "join sleep");
    waits("java/lang/Process", "waitFor");
    waits(CONCURRENT + "TimeUnit", "sleep timedJoin timedWait");
    waits(CONCURRENT + "locks/Lock", "lock lockInterruptibly tryLock+");
    waits(CONCURRENT + "locks/StampedLock", "readLock readLockInterruptibly tryReadLock+");
    waits(CONCURRENT + "locks/StampedLock", "writeLock writeLockInterruptibly tryWriteLock+");
    waits(CONCURRENT + "locks/Condition", "await awaitNanos awaitUninterruptibly awaitUntil");
    waits(CONCURRENT + "locks/LockSupport", "park parkNanos parkUntil");
    waits(CONCURRENT + "Semaphore", "acquire acquireUninterruptibly tryAcquire+");
    waits(CONCURRENT + "CyclicBarrier", "await");
    waits(CONCURRENT + "CountDownLatch", "await");
    waits(CONCURRENT + "Phaser", "arriveAndAwaitAdvance awaitAdvance awaitAdvanceInterruptibly");
    waits(CONCURRENT + "Exchanger", "exchange");
    waits(CONCURRENT + "Future", "get");
    waits(CONCURRENT + "CompletableFuture", "join");
    waits(CONCURRENT + "ForkJoinTask", "join quietlyJoin invokeAll");
    waits(CONCURRENT + "ForkJoinPool", "invoke awaitQuiescence");
    waits(CONCURRENT + "ExecutorService", "awaitTermination invokeAll invokeAny close");
    waits(CONCURRENT + "CompletionService", "take poll+");
    waits(CONCURRENT + "BlockingQueue", "take put poll+ offer+");
    waits(CONCURRENT + "BlockingDeque", "takeFirst takeLast putFirst putLast");
    waits(CONCURRENT + "BlockingDeque", "pollFirst+ pollLast+ offerFirst+ offerLast+");
    waits(CONCURRENT + "TransferQueue", "transfer tryTransfer+");

    io("java/io/InputStream", "read readAllBytes readNBytes skip skipNBytes transferTo");
    io("java/io/OutputStream", "write flush close");
    io("java/io/Reader", "read readLine skip transferTo");
    io("java/io/Writer", "write append flush close");
    io("java/io/PrintStream", "print println printf format append");
    io("java/io/PrintWriter", "print println printf format");
    io("java/io/RandomAccessFile", "read write");
    io("java/io/DataInput", "readFully readLine readUnsignedByte readUnsignedShort");
    io("java/io/DataOutput", "write writeBytes writeChars");
    io("java/io/DataInput", "read" + PRIMITIVES.replace(" ", " read"));
    io("java/io/DataOutput", "write" + PRIMITIVES.replace(" ", " write"));
    io("java/io/ObjectInput", "readObject");
    io("java/io/ObjectOutput", "writeObject");
    io("java/io/FileDescriptor", "sync");
    io("java/util/Scanner", "hasNext hasNextLine next nextLine nextInt nextLong nextDouble");
    io("java/nio/file/Files", "readAllBytes readAllLines readString write writeString copy");
    io(CHANNELS + "ReadableByteChannel", "read");
    io(CHANNELS + "WritableByteChannel", "write");
    io(CHANNELS + "FileChannel", "force transferTo transferFrom");
    io(CHANNELS + "ServerSocketChannel", "accept");
    io(CHANNELS + "Selector", "select");
    io("java/net/ServerSocket", "accept");
    io("java/net/Socket", "connect");
    io("java/net/DatagramSocket", "send receive");
  }

  /** The region of a call, or null if it does not block. */
  @Nullable RegionDef regionOf(String owner, String method, String descriptor, Hierarchy types) {
    List<Call> calls = byMethod.get(method);
    if (calls == null || IN_MEMORY.contains(owner)) {
      return null;
    }
    for (Call call : calls) {
      if ((!call.onlyTimed || descriptor.contains("/TimeUnit;"))
          && types.inherits(owner, call.type, method, descriptor)) {
        return call.region;
      }
    }
    return null;
  }

  private void waits(String type, String methods) {
    add(type, methods, RegionDef.PARADIGM_COMPILER, RegionDef.ROLE_WAIT);
  }

  private void io(String type, String methods) {
    add(type, methods, RegionDef.PARADIGM_IO, RegionDef.ROLE_IO);
  }

  private void add(String type, String methods, String paradigm, String role) {
    for (String word : methods.split(" ", -1)) {
      String method = word.replace(TIMED, "");
      String name = type.substring(type.lastIndexOf('/') + 1) + "." + method;
      byMethod.putIfAbsent(method, new ArrayList<>());
      byMethod
          .get(method)
          .add(new Call(type, word.endsWith(TIMED), RegionDef.of(paradigm, name, role)));
    }
  }

  private static RegionDef waiting(String name) {
    return RegionDef.of(RegionDef.PARADIGM_COMPILER, name, RegionDef.ROLE_WAIT);
  }
}
