package dev.sluice.formats.cdc;

import static dev.sluice.formats.Decoding.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.formats.Decoding;
import org.junit.jupiter.api.Test;

class JsonEnvelopesTest {
  private static Decoding feed(String envelope, String more) {
    return Decoding.of(
        "'format': 'json', 'columns': 'id int, a string, b int', 'key': ['ID'], 'cdc': '"
            + envelope
            + "'"
            + more);
  }

  @Test
  void tellsAbsentFromNull() {
    Decoding feed = feed("debezium", "");

    assertThat(feed.rows("{'after':{'id':1},'op':'r'}")).containsExactly("INSERT 1|null|null");
    assertThat(feed.rows("{'before':{'id':1,'b':5},'after':{'a':null},'op':'u'}"))
        .containsExactly("UPDATE 1|null|?");
    assertThat(feed.rows("{'after':{'id':1,'a':'__debezium_unavailable_value'},'op':'c'}"))
        .containsExactly("INSERT 1|?|null");
    assertThat(feed.only(2).rows("{'after':{'id':1},'op':'u'}")).containsExactly("UPDATE ?");
    assertThat(feed("ogg", ", 'updates': 'full'").rows("{'after':{'id':1},'op_type':'U'}"))
        .containsExactly("UPDATE 1|null|null");
  }

  @Test
  void aKeyChangeCarriesOverWhatTheBeforeImageHas() {
    Decoding feed = feed("ogg", "");
    String moved = "{'op_type':'U','before':{'ID':1,'A':'x'},'after':{'ID':2}}";

    assertThat(feed.rows(moved)).containsExactly("DELETE 1|null|null", "INSERT 2|x|?");
    assertThat(feed.only(1).rows(moved)).containsExactly("DELETE null", "INSERT x");
    assertThat(feed.rows("{'op_type':'U','before.ID':1.0,'after.ID':'1'}"))
        .containsExactly("UPDATE 1|?|?");
    assertThat(
            feed("maxwell", "")
                .rows("{'type':'update','data':{'id':2,'a':'x','b':3},'old':{'id':1}}"))
        .containsExactly("DELETE 1|null|null", "INSERT 2|x|3");
  }

  @Test
  void aCompositeKeyMayChangeInPart() {
    Decoding feed =
        Decoding.of("'format': 'json', 'columns': 'a int, b int', 'key': ['a', 'b'], 'cdc': 'ogg'");

    assertThat(feed.rows("{'op_type':'U','before':{'a':1,'b':2},'after':{'b':3}}"))
        .containsExactly("DELETE 1|2", "INSERT 1|3");
  }

  @Test
  void keysMaySwapInOneMessage() {
    assertThat(
            feed("canal", "")
                .rows(
                    "{'data':[{'id':'2','a':'x'},{'id':'1','a':'y'},{'id':'3','b':null}],'old':[{'id':'1'},{'id':'2'},{'b':'4'}],'type':'UPDATE'}"))
        .containsExactly(
            "DELETE 1|null|null",
            "DELETE 2|null|null",
            "INSERT 2|x|?",
            "INSERT 1|y|?",
            "UPDATE 3|?|null");
  }

  @Test
  void fallsBackOnTheKafkaKey() {
    Decoding feed = feed("debezium", "");

    assertThat(feed.rows("{'id':7}", "{'before':null,'op':'d'}"))
        .containsExactly("DELETE 7|null|null");
    assertThat(feed.rows("{'schema':{},'payload':{'id':8}}", "{'after':{'b':1},'op':'u'}"))
        .containsExactly("UPDATE 8|?|1");
    assertThat(feed.rows("****", "{'before':{'id':9,'b':'unfit'},'op':'d'}"))
        .containsExactly("DELETE 9|null|null");
    assertThat(feed.only().refusal(message("****", "{'before':null,'op':'d'}")))
        .contains("'id'", "REPLICA IDENTITY FULL");
    assertThat(feed("ogg", "").refusal("{'after':{'b':1},'op_type':'U'}"))
        .contains("'id'", "ALLCOLS");
  }

  @Test
  void aTombstoneDeletesByTheKafkaKey() {
    Decoding feed = feed("debezium", "");

    assertThat(feed.rows("{'id':1}", null)).containsExactly("DELETE 1|null|null");
    assertThat(feed.rows("2", "null")).containsExactly("DELETE 2|null|null");
    assertThat(feed.rows("'3'", "{'schema':null,'payload':null}"))
        .containsExactly("DELETE 3|null|null");
    assertThat(feed.refusal(message(null, null))).contains("tombstone", "'id'");
    assertThat(feed.refusal(message("Struct{id=1}", null))).contains("tombstone", "'id'");
  }

  @Test
  void passesOverOtherTablesWhateverTheyHold() {
    Decoding feed = feed("debezium", ", 'cdcTable': 'Shop.orders'");
    String change =
        "{'after':{'id':%s},'op':'%s','source':{'db':'%s','schema':'public','table':'%s'}}";

    assertThat(feed.rows(change.formatted(1, "c", "shop", "orders"))).hasSize(1);
    assertThat(feed.rows(change.formatted("'x'", "c", "shop", "users"))).isEmpty();
    assertThat(feed.rows(change.formatted(1, "t", "workshop", "orders"))).isEmpty();
    assertThat(feed.refusal("{'after':{'id':1},'op':'c'}")).contains("names no table");
    assertThat(feed("ogg", ", 'cdcTable': 't'").rows("{'table':'S.T','op_type':'D','ID':1}"))
        .containsExactly("DELETE 1|null|null");
  }

  @Test
  void onASharedTopicATombstoneMustNameTheTable() {
    Decoding feed = feed("debezium", ", 'cdcTable': 'orders'");

    assertThat(feed.rows("{'id':1}", null)).isEmpty();
    assertThat(feed.rows("{'id':1,'__dbz__physicalTableIdentifier':'s.d.users'}", null)).isEmpty();
    assertThat(feed.rows("{'schema':{'name':'s.d.orders.Key'},'payload':{'id':1}}", null))
        .hasSize(1);
    assertThat(
            feed("maxwell", ", 'cdcTable': 'd.t'")
                .rows("{'database':'d','table':'t','pk.id':4}", null))
        .containsExactly("DELETE 4|null|null");
  }

  @Test
  void passesOverNotices() {
    Decoding feed = feed("debezium", "");

    assertThat(feed.rows("{'schema':{},'payload':{'ts_ms':1}}")).isEmpty();
    assertThat(feed.rows("{'status':'BEGIN','id':'571','event_count':null}")).isEmpty();
    assertThat(feed.rows("{'source':{},'databaseName':'d','ddl':'DROP INDEX i'}")).isEmpty();
    assertThat(feed.rows("{'op':'m','message':{}}")).isEmpty();
    assertThat(feed("canal", "").rows("{'data':null,'isDdl':true,'type':'ALTER'}")).isEmpty();
  }

  @Test
  void refusesWhatItCannotApply() {
    assertThat(feed("debezium", "").refusal("{'op':'t'}")).contains("truncated");
    assertThat(feed("canal", "").refusal("{'data':null,'isDdl':true,'type':'TRUNCATE'}"))
        .contains("truncated");
    assertThat(feed("maxwell", "").refusal("{'type':'merge','data':{'id':1}}"))
        .contains("Unknown operation 'merge'");
    assertThat(feed("debezium", "").refusal("{'id':1,'ts_ms':5}")).contains("no \"op\"", "unwrap");
    assertThat(feed("debezium", "").refusal("{'id':1,'status':'paid'}")).contains("no \"op\"");
    assertThat(feed("debezium", "").refusal("{'op':'c','after':null}"))
        .contains("no image of the new row");
    assertThat(feed("canal", "").refusal("{'type':'insert','data':{'id':1}}"))
        .contains("no array of rows");
    assertThat(feed("maxwell", "").refusal("{'type':'INSERT','data':[{'id':1}]}"))
        .contains("Check the source's \"cdc\"");
    assertThat(feed("canal", "").refusal("{'data':[" + "{},".repeat(200_000)))
        .contains("limit of 100000 rows");
  }

  @Test
  void readsChangesAsEvents() {
    Decoding feed = feed("maxwell", ", 'changes': 'events'");

    assertThat(feed.format().schema().fieldNames())
        .containsExactly("id", "a", "b", "op_type", "before.id", "before.a", "before.b");
    assertThat(feed.rows("{'type':'insert','data':{'id':1,'a':'x'}}"))
        .containsExactly("EVENT 1|x|null|I|null|null|null");
    assertThat(feed.rows("{'type':'update','data':{'id':1,'a':'y'},'old':{'a':'x'}}"))
        .containsExactly("EVENT 1|y|?|U|1|x|?");
    assertThat(feed.rows("{'type':'update','data':{'id':2,'a':'y','b':3},'old':{'id':1}}"))
        .containsExactly("EVENT 1|y|3|D|1|y|3", "EVENT 2|y|3|I|null|null|null");
    assertThat(feed.only(3, 5).rows("{'type':'delete','data':{'id':2,'a':'y'}}"))
        .containsExactly("EVENT D|y");
    assertThat(feed.rows("{'pk.id':2}", null)).isEmpty();
  }

  @Test
  void refusesAKeyThatIsNotAColumn() {
    assertThatThrownBy(
            () -> Decoding.of("'format': 'json', 'columns': 'a int', 'key': ['k'], 'cdc': 'ogg'"))
        .hasMessage("The key column 'k' is not among the source's columns: a.");
  }
}
