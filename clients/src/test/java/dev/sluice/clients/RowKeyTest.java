package dev.sluice.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowKeyTest {
  @Test
  void comparesAsUnsignedBytesDo() {
    Random random = new Random(1);
    byte[] alphabet = {0, 1, 127, -128, -1};
    for (int round = 0; round < 20_000; round++) {
      byte[] a = new byte[1 + random.nextInt(20)];
      for (int i = 0; i < a.length; i++) {
        a[i] = alphabet[random.nextInt(alphabet.length)];
      }
      byte[] b = Arrays.copyOf(a, Math.max(1, a.length + random.nextInt(3) - 1));
      b[random.nextInt(b.length)] = alphabet[random.nextInt(alphabet.length)];

      assertThat(Integer.signum(new RowKey(a).compareTo(new RowKey(b))))
          .isEqualTo(Integer.signum(Arrays.compareUnsigned(a, b)));
      assertThat(new RowKey(a).equals(new RowKey(b))).isEqualTo(Arrays.equals(a, b));
    }
  }
}
