package io.codaprof.internal.cli.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.cli.starter.Starter;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a node needs to start one JVM of a job.
 *
 * @param java the command and its flags
 * @param arguments those of {@link Starter}, from the first rank on
 * @param variables what to add to the environment
 * @param files the entries of the class paths that exist on the launcher's machine
 * @param device the job's {@link NetworkDevice}; empty if it needs none
 */
@SuppressWarnings("ArrayRecordComponent") // Plans are never compared.
record JvmPlan(
    List<String> java,
    String classPath,
    List<String> arguments,
    Map<String, String> variables,
    List<String> files,
    byte[] device) {

  /** The process, as a child of this one. Its device goes into the directory, which is private. */
  ProcessBuilder process(Path directory, Path endMark) throws IOException {
    String path = classPath;
    if (device.length > 0) {
      path = Job.classPath(List.of(NetworkDevice.install(device, directory)));
      path += File.pathSeparator + classPath;
    }
    List<String> words = new ArrayList<>(java);
    words.addAll(List.of("-cp", path, Starter.class.getName()));
    words.addAll(List.of(Long.toString(ProcessHandle.current().pid()), endMark.toString()));
    words.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().putAll(variables);
    builder.environment().remove(NodeScript.SECRET);
    return builder;
  }

  void write(DataOutput out) throws IOException {
    writeTexts(out, java);
    writeBytes(out, classPath.getBytes(UTF_8));
    writeTexts(out, arguments);
    writeTexts(out, variables.entrySet().stream().map(Object::toString).toList());
    writeTexts(out, files);
    writeBytes(out, device);
  }

  static JvmPlan read(DataInput in) throws IOException {
    List<String> java = readTexts(in);
    String classPath = new String(readBytes(in), UTF_8);
    List<String> arguments = readTexts(in);
    Map<String, String> variables = new HashMap<>();
    for (String assignment : readTexts(in)) {
      String[] parts = assignment.split("=", 2);
      variables.put(parts[0], parts[1]);
    }
    return new JvmPlan(java, classPath, arguments, variables, readTexts(in), readBytes(in));
  }

  /** An argument may be longer than {@code writeUTF} allows. */
  static void writeTexts(DataOutput out, List<String> texts) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      writeBytes(out, text.getBytes(UTF_8));
    }
  }

  static List<String> readTexts(DataInput in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(new String(readBytes(in), UTF_8));
    }
    return texts;
  }

  private static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
