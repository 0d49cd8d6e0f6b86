package mpi;

import java.util.Arrays;
import xxdev.Device;

public class MPI {
  public static final Datatype BYTE = new Datatype();
  public static Intracomm COMM_WORLD;
  static Device device;

  public static String[] Init(String[] args) {
    device = new Device(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
    COMM_WORLD = new Intracomm("world");
    return Arrays.copyOfRange(args, 2, args.length);
  }

  public static boolean Initialized() {
    return device != null;
  }

  public static void Finalize() {
    device = null;
  }
}
