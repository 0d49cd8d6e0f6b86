package io.codaprof.internal.agent;

import java.io.IOException;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Tells the application's own classes from other people's, by name. */
final class ForeignCode {
  private static final String[] NEVER =
      words(
          "java. jdk. sun. com.sun. mpjdev. mpjbuf. xdev. runtime.starter. runtime.daemon."
              + " runtime.daemonmanager. runtime.common. io.codaprof.internal. io.codaprof.Coda"
              + " io.codaprof.Region io.codaprof.Entity io.codaprof.Associations io.codaprof.model.");

  private static final String[] LIBRARIES =
      words(
          "akka. cern. ch.qos. clojure. com.amazonaws. com.esotericsoftware. com.fasterxml."
              + " com.github.luben. com.google. com.itextpdf. com.lowagie. com.mysql."
              + " com.squareup. com.thoughtworks. com.typesafe. dev.ludovic. gnu.trove. groovy."
              + " io.grpc. io.netty. it.unimi. jakarta. javax. junit. kotlin. kotlinx."
              + " net.bytebuddy. no.uib.cipr. okhttp3. okio. org.antlr. org.apache."
              + " org.bouncycastle. org.codehaus. org.dom4j. org.eclipse. org.ejml. org.h2."
              + " org.hibernate. org.hipparchus. org.jacoco. org.jblas. org.jdom. org.jdom2."
              + " org.jetbrains. org.jfree. org.joda. org.json. org.junit. org.nd4j. org.netlib."
              + " org.objectweb. org.openjdk. org.postgresql. org.slf4j. org.springframework."
              + " org.sqlite. org.w3c. org.xerial. org.xml. org.yaml. picocli. scala."
              + " software.amazon.");

  /** The first three names of the main class's package, which are never a library. */
  private final String ownPrefix;

  ForeignCode(String program) {
    String main = mainClass(program);
    int end = 0;
    for (int names = 0; names < 3 && main.indexOf('.', end) >= 0; names++) {
      end = main.indexOf('.', end) + 1;
    }
    ownPrefix = main.substring(0, end);
  }

  /** The JDK, MPJ and Coda, and proxies, whose names change from run to run. */
  static boolean isNeverMeasured(String className) {
    return startsWithAny(className, NEVER)
        || (className.startsWith("mpi.") && className.lastIndexOf('.') == "mpi".length())
        || isJdkProxy(className)
        || className.contains("$$EnhancerBy")
        || className.contains("$ByteBuddy$");
  }

  /** Libraries that fat jars often hold. Their time stays with the code that calls them. */
  boolean isLibrary(String className) {
    return (startsWithAny(className, LIBRARIES) || className.contains(".shaded."))
        && (ownPrefix.isEmpty() || !className.startsWith(ownPrefix));
  }

  /** {@code $Proxy12}, but not an application's {@code Outer$ProxyServer}. */
  private static boolean isJdkProxy(String className) {
    return className.startsWith("$Proxy", className.lastIndexOf('.') + 1);
  }

  private static String mainClass(String program) {
    if (!program.endsWith(".jar")) {
      // A module's name may come first.
      return program.substring(program.indexOf('/') + 1);
    }
    try (JarFile jar = new JarFile(program)) {
      Manifest manifest = jar.getManifest();
      return manifest == null
          ? ""
          : String.valueOf(manifest.getMainAttributes().getValue("Main-Class"));
    } catch (IOException e) {
      return "";
    }
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static String[] words(String text) {
    return text.split(" ", -1);
  }
}
