#include "balancing.h"
#include "import/rpgmaker.h"
#include "platform.h"

#include <skirmish/audit.h>
#include <stdlib.h>
#include <string.h>

static skm_status open_fight(void *context, const char *name, skm_definition **definition, skm_error *error) {
  Call *call = context;
  FightSource source;
  if (cli_find_fight(call, name, &source) &&
      skm_definition_load_file(source.path, &source.options, definition, &call->error) == SKM_OK)
    return SKM_OK;
  *error = call->error;
  return error->status;
}

static bool refuse_flags(Call *call, const char *const *flags, const char *where) {
  for (; *flags; flags++)
    if (cli_has(call, *flags))
      return cli_fail(call, SKM_BAD_INPUT, "%s does not apply to %s", *flags, where);
  return true;
}

/* The fights have different fighters, so only a whole side can be named. */
static bool read_play(Call *call, const char *flag, skm_tactics tactics, skm_audit_options *options) {
  const char *who = cli_text(call, flag);
  if (who && strcmp(who, "heroes") != 0)
    return cli_fail(call, SKM_BAD_INPUT, "in an audit, %s takes only `heroes`", flag);
  options->heroes = who ? tactics : options->heroes;
  return true;
}

static bool asks_for_page(const Call *call) {
  const char *path = cli_text(call, "--output"), *dot = path ? strrchr(path, '.') : NULL;
  return cli_has(call, "--html") || (dot && (strcmp(dot, ".html") == 0 || strcmp(dot, ".htm") == 0));
}

static bool create_for_project(Call *call, const skm_audit_options *options, skm_audit **audit) {
  RpgMakerFlags flags;
  if (cli_read_rpgmaker_flags(call, &flags) &&
      skm_audit_create_rpgmaker(call->arguments[0], &flags.options, options, audit, &call->error) == SKM_OK)
    return true;
  return strstr(call->error.message, "cannot find System.json") &&
         cli_hint(call,
                  "name the folder of an RPG Maker MV or MZ project, or fight files, as in fights/*.yaml");
}

static bool create(Call *call, const skm_audit_options *options, skm_audit **audit) {
  skm_error error;
  if (call->argument_count == 1 && platform_path_kind(call->arguments[0]) == PATH_FOLDER)
    return create_for_project(call, options, audit);
  if (!refuse_flags(call, (const char *[]){"--party", "--equip", "--tactics", NULL}, "fight files"))
    return false;
  if (skm_audit_create(call->arguments, (size_t)call->argument_count, open_fight, call, options, audit,
                       &error) == SKM_OK)
    return true;
  call->error = error;
  return false;
}

static skm_status run_audit(void *audit, const skm_balance_options *options, const skm_writer *writer,
                            skm_error *error) {
  return skm_audit_run(audit, options, writer, error);
}

static bool run(Call *call) {
  Balancing balancing;
  skm_audit_options options = {
      .size = sizeof options,
      .balance = &balancing.options,
      .vary = cli_text(call, "--vary"),
      .target = cli_text(call, "--target"),
      .page = asks_for_page(call),
      .advice =
          "Change the party with --party 1,2,3, its equipment with --equip all or --equip 'price<=500', "
          "and give it items with --set items=3."};
  if (!refuse_flags(call, (const char *[]){"--heroes", "--monsters", NULL}, "an audit") ||
      !cli_not_both(call, "--best", "--random") || !cli_not_both(call, "--html", "--json") ||
      !cli_not_both(call, "--html", "--csv") || !read_play(call, "--best", SKM_TACTICS_BEST, &options) ||
      !read_play(call, "--random", SKM_TACTICS_RANDOM, &options) || !cli_read_balancing(call, &balancing))
    return false;
  const char **settings = cli_all_texts(call, "--set", &options.setting_count);
  skm_audit *audit = NULL;
  options.settings = settings;
  bool ok = settings && create(call, &options, &audit) && cli_run_job(call, run_audit, audit);
  skm_audit_free(audit);
  free(settings);
  return ok;
}

const Command audit_command = {
    .name = "audit",
    .arguments = "DIR | FIGHT...",
    .summary = "the level that every fight of a game needs",
    .description = "Gives a row for each troop of an RPG Maker MV or MZ project, or for each fight file: the "
                   "value that meets the target, "
                   "and the rounds, hp and mp that it takes there. It points at spikes, at fights that "
                   "cannot be won or lost, and at skills "
                   "that are never or always chosen.\n"
                   "For a project it reads the maps, runs each encounter table as a dungeon, and lets the "
                   "heroes play sensibly. "
                   "A fight that fails keeps its row, and makes the exit status 2.",
    .examples = "skirmish audit MyGame\n"
                "skirmish audit MyGame --party 1,2,3 --equip 'price<=500' --set items=3 -o audit.html\n"
                "skirmish audit fights/*.yaml --vary level=1..40 --target 75% --csv",
    .section = SECTION_BALANCE,
    .rank = 6,
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .takes = TAKES_ODDS | TAKES_JSON | TAKES_CSV | TAKES_OUTPUT,
    .flags =
        (const Flag[]){
            {"--vary", "NAME=VALUES", "what to search, as for tune (default: a project's levels)"},
            {"--target", "TARGET", "a chance of a win, or such as 'rounds<=8' (default 90%)"},
            {"--party", "IDS", "a project's actors, such as 1,2,3 (default: the starting party)"},
            {"--equip", "[ACTOR=]GEAR", "wear the best of a list, `all` or `price<=N`; may be repeated"},
            {"--tactics", "attack|sensible", "how a project's heroes play (default: sensible)"},
            {"--html", NULL, "write a page with the difficulty curve, as -o FILE.html does"},
            SHARD_FLAG,
            RESUME_FLAG,
            {0}},
    .opens_output = true,
    .run = run,
};
