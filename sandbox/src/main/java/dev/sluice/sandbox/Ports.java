package dev.sluice.sandbox;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports: finding free ones, and counting the connections to them. */
public final class Ports {
  public static final String HOST = "127.0.0.1";

  // Below the range that outgoing connections draw from, so a killed server's port stays free.
  private static final int FIRST = 17000;
  private static final int LAST = 32000;
  private static final String ESTABLISHED = "01";
  private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

  private Ports() {}

  public static int free() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(FIRST, LAST);
      if (HANDED_OUT.add(port) && Calls.get(() -> canBind(port))) {
        return port;
      }
    }
  }

  public static String address(int port) {
    return HOST + ":" + port;
  }

  static boolean answers(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  /** How many connections the server on this port has open. Needs Linux. */
  static int connectionsTo(int port) {
    String localEnd = String.format(":%04X", port);
    return (int)
        Calls.get(() -> Files.readAllLines(Path.of("/proc/net/tcp"))).stream()
            .map(line -> line.trim().split(" +", -1))
            .filter(fields -> fields[1].endsWith(localEnd) && fields[3].equals(ESTABLISHED))
            .map(fields -> fields[2])
            .distinct()
            .count();
  }

  private static boolean canBind(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (BindException taken) {
      return false;
    }
  }
}
