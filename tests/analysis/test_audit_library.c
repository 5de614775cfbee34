/* An audit as a library object: slices, saving, resuming and memory. What it finds is tested through the
 * program. */
#include "support/harness.h"
#include "support/unit.h"

#include "base/output.h"
#include <math.h>
#include <skirmish/audit.h>
#include <string.h>

#define PROJECT SOURCE_DIR "/tests/fixtures/lantern-keep"

static skm_audit *create(const skm_balance_options *balance, const char *target) {
  skm_audit *audit = NULL;
  skm_audit_options options = {.size = sizeof options, .balance = balance, .target = target};
  assert_int_equal(skm_audit_create_rpgmaker(PROJECT, NULL, &options, &audit, NULL), SKM_OK);
  return audit;
}

static Output new_output(void) {
  return (Output){.allocator = skm_allocator_or_default(NULL)};
}

static Output json_of(const skm_audit *audit) {
  Output output = new_output();
  skm_writer writer = skm_output_writer(&output);
  assert_int_equal(skm_audit_write(audit, &(skm_style){.size = sizeof(skm_style), .layout = SKM_LAYOUT_JSON},
                                   &writer, NULL),
                   SKM_OK);
  return output;
}

static skm_status restore(skm_audit *audit, const Output *saved) {
  Feed feed = {saved->bytes.items, saved->bytes.count, 0};
  skm_reader reader = harness_reader(&feed);
  return skm_audit_restore(audit, &reader, NULL);
}

static void pieces_from_other_workers_in_any_order_make_the_same_audit(void **state) {
  (void)state;
  skm_audit *whole = create(NULL, NULL), *joined = create(NULL, NULL), *other = create(NULL, "50%");
  assert_int_equal(whole->count, 3);
  assert_true(isnan(whole->fights[1]->value));
  assert_int_equal(skm_audit_work(whole, 0, UINT64_MAX, NULL), SKM_OK);
  assert_true(whole->fights[1]->value > whole->fights[0]->value);
  for (uint64_t piece = whole->count; piece-- > 0;) {
    skm_audit *worker = create(NULL, NULL);
    Output saved = new_output();
    skm_writer writer = skm_output_writer(&saved);
    assert_int_equal(skm_audit_work(worker, piece, 1, NULL), SKM_OK);
    assert_int_equal(worker->finished, 1);
    assert_int_equal(skm_audit_save(worker, 0, UINT64_MAX, &writer, NULL), SKM_OK);
    assert_int_equal(restore(joined, &saved), SKM_OK);
    assert_int_equal(restore(other, &saved), SKM_BAD_INPUT);
    skm_output_free(&saved);
    skm_audit_free(worker);
  }
  Output first = json_of(whole), second = json_of(joined), piece = new_output();
  skm_writer writer = skm_output_writer(&piece);
  assert_string_equal(first.bytes.items, second.bytes.items);
  assert_int_equal(skm_audit_write_piece(whole, 1, &writer, NULL), SKM_OK);
  assert_non_null(strstr(first.bytes.items, piece.bytes.items));
  assert_int_equal(skm_audit_write_piece(whole, 3, &writer, NULL), SKM_BAD_INPUT);
  assert_non_null(strstr(skm_audit_fight_text(whole, 1), "title: The belfry"));
  assert_null(skm_audit_fight_text(whole, 2));
  skm_output_free(&first);
  skm_output_free(&second);
  skm_output_free(&piece);
  skm_audit_free(whole);
  skm_audit_free(joined);
  skm_audit_free(other);
}

static int count_points(const Output *journal) {
  int count = 0;
  for (const char *at = journal->bytes.items; (at = strstr(at, "\npoint\t")); at++)
    count++;
  return count;
}

static void a_resumed_run_works_out_only_what_its_journal_lacks(void **state) {
  (void)state;
  Output journals[2] = {new_output(), new_output()}, results[2] = {new_output(), new_output()};
  for (int run = 0; run < 2; run++) {
    const char *earlier = run ? journals[0].bytes.items : "";
    Feed torn = {earlier, run ? strlen(earlier) - 9 : 0, 0};
    skm_reader reader = harness_reader(&torn);
    skm_writer journal = skm_output_writer(&journals[run]), writer = skm_output_writer(&results[run]);
    skm_balance_options options = {
        .size = sizeof options, .journal = &journal, .resume = run ? &reader : NULL};
    skm_audit *audit = create(NULL, NULL);
    assert_int_equal(skm_audit_run(audit, &options, &writer, NULL), SKM_OK);
    assert_int_equal(count_points(&journals[run]), run ? 1 : 3);
    skm_audit_free(audit);
  }
  assert_string_equal(results[0].bytes.items, results[1].bytes.items);
  for (int run = 0; run < 2; run++) {
    skm_output_free(&journals[run]);
    skm_output_free(&results[run]);
  }
}

static bool discard(void *context, const char *bytes, size_t size) {
  (void)context, (void)bytes, (void)size;
  return true;
}

/* There are thousands of allocations, so the steps between the refused ones grow. */
static void a_refused_allocation_is_an_error_without_a_leak(void **state) {
  (void)state;
  for (size_t refuse = 1;; refuse += 1 + refuse / 16) {
    Stingy stingy = {.refuse = refuse};
    skm_allocator allocator = harness_allocator(&stingy);
    skm_odds_options odds = {.size = sizeof odds, .fights = 2};
    skm_balance_options balance = {.size = sizeof balance, .odds = &odds, .allocator = &allocator};
    skm_audit_options options = {
        .size = sizeof options, .balance = &balance, .vary = "level=9..9", .page = true};
    skm_audit *audit = NULL;
    skm_status status = skm_audit_create_rpgmaker(PROJECT, NULL, &options, &audit, NULL);
    if (audit)
      status = skm_audit_run(audit, NULL, &(skm_writer){discard, NULL}, NULL);
    bool was_refused = stingy.requests >= refuse;
    assert_int_equal(status, was_refused ? SKM_NO_MEMORY : SKM_OK);
    skm_audit_free(audit);
    assert_int_equal(stingy.held, 0);
    if (!was_refused)
      return;
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pieces_from_other_workers_in_any_order_make_the_same_audit),
      cmocka_unit_test(a_resumed_run_works_out_only_what_its_journal_lacks),
      cmocka_unit_test(a_refused_allocation_is_an_error_without_a_leak),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
