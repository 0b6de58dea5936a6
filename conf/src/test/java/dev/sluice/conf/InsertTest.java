package dev.sluice.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What {@code INSERT INTO} takes from its table. */
class InsertTest {
  private static final String START =
      """
      set name = j; set kafka.bootstrap.servers = 'home:1';
      create table t (a string, b string) tblproperties (type = kafka);
      """;

  @Test
  void onePropertyKeepsTheTablesOthers() {
    KafkaSinkConf sink =
        sink(
            """
            create table o tblproperties (type = kafka, prop.bootstrap.servers = 'away:1', prop.linger.ms = 1);
            insert into o with (prop.linger.ms = 2) select * from t\
            """);

    assertThat(sink.kafka()).isEqualTo(Map.of("bootstrap.servers", "away:1", "linger.ms", "2"));
  }

  @Test
  void theKeyHasItsTablesEncodingUnderAnyName() {
    HBaseSinkConf sink =
        sink(
            """
            create table p (id bigint, tier int) tblproperties (type = hbase, rowkey = id, encoding.rowkey = text);
            insert into p select 1 id, 2 tier from t\
            """);

    assertThat(sink.keyEncoding()).isEqualTo(Encoding.TEXT);
    assertThat(sink.encoding("tier")).isEqualTo(Encoding.BINARY);
  }

  @Test
  void aListedKeyOrOperationIsNoCell() {
    HBaseSinkConf sink =
        sink(
            """
            create table p tblproperties (type = hbase, rowkey = a);
            insert into p (A, op_type, b) select a, 'I' op_type, b from t\
            """);

    assertThat(sink.columns()).containsExactly("b");
  }

  @Test
  void aClientPropertyInCapitalsIsRefused() {
    assertThat(
            read("SET HBASE.ZOOKEEPER.QUORUM = zk; insert into console select * from t").problems())
        .singleElement()
        .asString()
        .contains("job.sql:3", "letter case");
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T extends SinkConf> T sink(String statements) {
    return (T) read(statements).validJob().pipelines().get(0).sinks().get(0);
  }

  private static Loaded read(String statements) {
    return SqlJobTest.read("job.sql", START + statements, name -> Optional.empty());
  }
}
