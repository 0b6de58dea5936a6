package dev.sluice.formats;

import static dev.sluice.formats.Decoding.message;

import dev.sluice.core.PlainMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

class DamagedInputTest {
  private static final int ROUNDS = Integer.getInteger("mutations", 6000);
  private static final String COLUMNS =
      "'columns': 'id int, s string, d decimal(30,2), f float, ok boolean, day date, at timestamp,"
          + " b binary, `n.x` bigint, t struct<a:array<decimal(9,2)>,m:map<int,double>>', 'timestampUnit': 'ms'";
  private static final String ROW =
      "{'id':1,'s':'é\\n\\u20ac','d':12.5,'f':1e3,'ok':true,'day':'2 Jan 2024','at':1700000000000,"
          + "'b':'AQID','n':{'x':7},'t':{'a':[1.5,null],'m':{'1':2.5}}}";
  private static final String MOVED =
      "{'id':2,'at':'2024-01-02T03:04:05.678+01:00','day':'2024-01-02'}";

  private static void survives(String settings, PlainMessage... samples) {
    Mutations.assertSurvives(Decoding.of(settings).format(), List.of(samples), ROUNDS);
  }

  private static String changes(String envelope) {
    return "'format': 'json', 'key': ['id'], 'cdc': '" + envelope + "', " + COLUMNS;
  }

  @Test
  void json() {
    survives("'format': 'json', " + COLUMNS, message(null, ROW), message(null, MOVED));
  }

  @Test
  void debezium() {
    String schema =
        "{'name':'s.db.t.Key','fields':[{'field':'after','fields':[{'field':'day','name':'io.debezium.time.Date'},"
            + "{'field':'s','name':'io.debezium.time.MicroTime'},"
            + "{'field':'d','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'}}]}]}";
    String after = "{'id':1,'d':'BOI=','day':19000,'s':3600000000,'f':{'scale':1,'value':'Dw=='}}";
    survives(
        changes("debezium"),
        message(
            "{'id':2}",
            "{'before':" + ROW + ",'after':" + MOVED + ",'source':{'db':'d'},'op':'u'}"),
        message(null, "{'schema':" + schema + ",'payload':{'after':" + after + ",'op':'c'}}"),
        message("{'schema':" + schema + ",'payload':{'id':1}}", null),
        message("12", null));
  }

  @Test
  void goldenGate() {
    survives(
        changes("ogg") + ", 'changes': 'events', 'cdcTable': 't'",
        message(null, "{'table':'S.T','op_type':'U','before':" + ROW + ",'after':" + MOVED + "}"),
        message(null, "{'table':'S.T','op_type':'I'," + ROW.substring(1)));
  }

  @Test
  void canal() {
    survives(
        changes("canal"),
        message(
            null,
            "{'data':["
                + ROW
                + ","
                + MOVED
                + "],'old':[{'id':'2'},{'id':'1'}],'isDdl':false,'type':'UPDATE'}"),
        message(null, "{'data':[{'id':'1'}],'old':null,'type':'DELETE'}"));
  }

  @Test
  void maxwell() {
    survives(
        changes("maxwell") + ", 'cdcTable': 'd.t'",
        message(
            null,
            "{'database':'d','table':'t','type':'update','data':" + ROW + ",'old':" + MOVED + "}"),
        message("{'database':'d','table':'t','pk.id':1}", null));
  }

  @Test
  void delimited() {
    survives(
        "'format': 'delimited', 'delimiter': '::', " + COLUMNS,
        message(null, "1::é::12.5::1e3::yes::2024-01-02::1700000000000::AQID::7::"),
        message(null, "1::'a::''b'::::::::2 Jan 2024::2024-01-02 03:04:05::::::'{''a'':[1]}'"));
  }

  @Test
  void text() {
    survives("'format': 'text'", message(null, "héllo €"));
  }
}
