import java.util.*;

/** A program finds its own manifest, and none of the libraries that Coda bundles. */
public class Resources extends Steps {
  public static void main(String[] args) throws Exception {
    ClassLoader loader = Resources.class.getClassLoader();
    for (String name : List.of("LICENSE", "LICENSE.txt", "NOTICE", "MANIFEST.MF")) {
      show(name, loader.getResource("META-INF/" + name));
    }
    for (String name :
        List.of(
            "org.objectweb.asm.ClassReader",
            "com.google.protobuf.CodedInputStream",
            "com.github.luben.zstd.Zstd")) {
      attempt(name, () -> Class.forName(name));
    }
  }
}
