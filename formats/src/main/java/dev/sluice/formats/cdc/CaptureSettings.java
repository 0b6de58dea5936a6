package dev.sluice.formats.cdc;

import dev.sluice.conf.Cdc;

/** What to change at the database so that its changes carry whole rows. */
public final class CaptureSettings {
  private CaptureSettings() {}

  /** A whole sentence. */
  public static String remedy(Cdc cdc) {
    switch (cdc) {
      case DEBEZIUM:
        return "Capture whole rows: set REPLICA IDENTITY FULL on the table (PostgreSQL),"
            + " binlog_row_image=FULL (MySQL), or supplemental logging of ALL columns (Oracle).";
      case OGG:
        return "Capture whole rows: use ADD TRANDATA with ALLCOLS, and LOGALLSUPCOLS with"
            + " UPDATERECORDFORMAT FULL and NOCOMPRESSUPDATES in the Extract.";
      default:
        return "Capture whole rows: set binlog_row_image=FULL on the MySQL server.";
    }
  }
}
