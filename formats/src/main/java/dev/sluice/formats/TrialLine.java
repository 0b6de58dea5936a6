package dev.sluice.formats;

import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The text of one message in a trial file, and the line on which it starts. */
public final class TrialLine {
  private static final long MAX_FILE_BYTES = 256 << 20;

  private final int number;
  private final byte[] text;

  public TrialLine(int number, byte[] text) {
    this.number = number;
    this.text = text;
  }

  /** A text file's bytes, without a byte-order mark. */
  public static byte[] read(Path file) {
    byte[] text;
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw new SluiceException(file + " is over the limit of 256 MB. Try a part of it.");
      }
      text = Files.readAllBytes(file);
    } catch (NoSuchFileException e) {
      throw new SluiceException("Cannot read " + file + ": there is no such file.", e);
    } catch (IOException e) {
      throw new SluiceException("Cannot read " + file + ": " + e, e);
    }
    if (new String(text, 0, Math.min(text.length, 2), StandardCharsets.ISO_8859_1)
        .matches("\\xFF\\xFE|\\xFE\\xFF")) {
      throw new SluiceException(file + " is in UTF-16. Save it as UTF-8.");
    }
    return Arrays.copyOfRange(text, Utf8.start(text), text.length);
  }

  /** The lines that are not blank. They may end in LF, CRLF or CR. */
  public static List<TrialLine> split(byte[] text) {
    List<TrialLine> lines = new ArrayList<>();
    int number = 1;
    int start = 0;
    boolean blank = true;
    for (int i = 0; i <= text.length; i++) {
      if (i == text.length || text[i] == '\n' || text[i] == '\r') {
        if (!blank) {
          lines.add(new TrialLine(number, Arrays.copyOfRange(text, start, i)));
        }
        number += lineEnds(text, i, Math.min(i + 1, text.length));
        start = i + 1;
        blank = true;
      } else {
        blank &= text[i] == ' ' || text[i] == '\t';
      }
    }
    return lines;
  }

  /** How many lines end in a part of the text. */
  public static int lineEnds(byte[] text, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      if (text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'))) {
        count++;
      }
    }
    return count;
  }

  public int number() {
    return number;
  }

  public byte[] text() {
    return text;
  }
}
