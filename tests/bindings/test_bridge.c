/* The bridge as a host sees it. The bindings test its answers; this runs its paths under the sanitizers. */
#include "bridge.h"
#include "support/unit.h"

#include <string.h>

static const char fight[] = "fighters:\n"
                            "  hero: {stats: {hp: 9, atk: 2, def: 0}, actions: [jab, swing]}\n"
                            "  rat: {stats: {hp: 6, atk: 1, def: 0}}\n"
                            "actions: {jab: {damage: 2}, swing: {damage: 1d4}}\n"
                            "heroes: [hero]\n"
                            "monsters: [rat]\n";

typedef struct BridgeHost {
  Session *session;
  int points;
  bool cancels;
} BridgeHost;

static bool read_fight(void *context, const char *path) {
  const BridgeHost *host = context;
  return strcmp(path, "a.yaml") == 0 && skm_bridge_supply(host->session, fight, sizeof fight - 1);
}

static bool hear(void *context, const char *kind, const char *json) {
  BridgeHost *host = context;
  assert_true(json[0] == '{');
  host->points += strcmp(kind, "point") == 0;
  return !host->cancels;
}

static void expect_reply(const BridgeHost *host, const char *operation, const char *arguments,
                         skm_status status, const char *piece) {
  skm_status got = skm_bridge_call(host->session, operation, arguments);
  const char *reply = skm_bridge_reply(host->session);
  if (got != status || !strstr(reply, piece))
    fail_msg("%s %s gave %d: %s", operation, arguments, got, reply);
  assert_int_equal(strlen(reply), skm_bridge_reply_size(host->session));
}

static void open_fight(BridgeHost *host) {
  *host = (BridgeHost){.session = skm_bridge_open(read_fight, hear, host)};
  expect_reply(host, "load", "{\"main\": \"a.yaml\", \"edits\": [{\"declare\": \"atk\"}]}", SKM_OK, "");
}

static void analyses_reply_in_json(void **unused) {
  (void)unused;
  BridgeHost host;
  open_fight(&host);
  expect_reply(&host, "describe", "{}", SKM_OK, "\"name\": \"rat\"");
  expect_reply(&host, "odds", "{}", SKM_OK, "\"method\": \"exact\"");
  expect_reply(&host, "odds", "{\"approach\": \"simulate\", \"sliced\": true}", SKM_OK, "...");
  expect_reply(&host, "more", "{}", SKM_OK, "...");
  expect_reply(&host, "sweep", "{\"vary\": [\"rat.hp=1..5\"]}", SKM_OK, "");
  expect_reply(&host, "more", "{}", SKM_BAD_INPUT, "no odds are being worked out");
  expect_reply(&host, "work_on_grid", "{}", SKM_OK, "");
  assert_int_equal(host.points, 5);
  expect_reply(&host, "write_grid", "{\"layout\": \"csv\"}", SKM_OK, "rat.hp,");
  expect_reply(&host, "load_rival", "{\"main\": \"a.yaml\", \"edits\": [{\"set\": {\"rat.hp\": 9}}]}", SKM_OK,
               "");
  expect_reply(&host, "compare", "{}", SKM_OK, "\"significant\": true");
  host.cancels = true;
  expect_reply(&host, "odds", "{\"approach\": \"simulate\", \"fights\": 1e12}", SKM_CANCELLED, "cancelled");
  skm_bridge_close(host.session);
}

static void a_battle_goes_on_without_its_record(void **unused) {
  (void)unused;
  BridgeHost host;
  open_fight(&host);
  expect_reply(&host, "start", "{\"humans\": \"hero\", \"seed\": \"18446744073709551615\"}", SKM_OK, "");
  expect_reply(&host, "step", "{}", SKM_OK, "\"story\": [");
  expect_reply(&host, "view", "{}", SKM_OK, "\"waits\": true");
  expect_reply(&host, "hints", "{}", SKM_OK, "\"swing\"");
  expect_reply(&host, "apply", "{\"action\": \"jab\"}", SKM_OK, "hero uses jab");
  expect_reply(&host, "undo", "{}", SKM_OK, "true");
  expect_reply(&host, "set_stat", "{\"fighter\": \"rat\", \"stat\": \"atk\", \"value\": 3}", SKM_OK, "");
  expect_reply(&host, "record", "{}", SKM_BAD_INPUT, "has none");
  expect_reply(&host, "step", "{}", SKM_OK, "hero uses");
  expect_reply(&host, "odds", "{}", SKM_OK, "\"win\"");
  expect_reply(&host, "save", "{}", SKM_OK, "rat");
  skm_bridge_close(host.session);
}

static void calls_out_of_turn_and_bad_arguments_are_refused(void **unused) {
  (void)unused;
  static const char *const operations[] = {"odds",  "details", "describe", "compare", "write_grid", "view",
                                           "step",  "apply",   "undo",     "hints",   "review",     "save",
                                           "start", "load",    "set_stat", "dance",   "best_choice"};
  BridgeHost host = {.session = skm_bridge_open(read_fight, hear, &host)};
  for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
    expect_reply(&host, operations[i], "{}", SKM_BAD_INPUT, "\"code\": \"bad-input\"");
  expect_reply(&host, "load", "{\"main\": \"b.yaml\"}", SKM_IO_ERROR, "missing-file");
  expect_reply(&host, "load", "{\"main\": \"a.yaml\", \"edits\": [{\"heroes\": [1]}]}", SKM_BAD_INPUT,
               "`heroes`");
  expect_reply(&host, "load", "{\"main\": \"a.yaml\"}", SKM_OK, "");
  static const char *const faults[] = {"",
                                       "[]",
                                       "{\"seed\": -1}",
                                       "{\"seed\": 1e30}",
                                       "{\"seed\": \"18446744073709551616\"}",
                                       "{\"effort\": 1.5}",
                                       "{\"approach\": \"\\u0000\"}",
                                       "{\"only_win\": 1}",
                                       "{\"seed fights\": 1}"};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
    expect_reply(&host, "odds", faults[i], SKM_BAD_INPUT, "\"message\"");
  skm_bridge_close(host.session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(analyses_reply_in_json),
      cmocka_unit_test(a_battle_goes_on_without_its_record),
      cmocka_unit_test(calls_out_of_turn_and_bad_arguments_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
