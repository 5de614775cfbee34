#include "analysis/version.h"

#include "base/assert.h"
#include "base/parallel.h"
#include <math.h>

/* Each block of fights is summed apart and the blocks in order, so that threads cannot change the rounding.
 */
enum { BLOCK_FIGHTS = 25, BLOCKS_AT_ONCE = 256 };

/* Whether a policy for one fight can read the states of the other. */
static bool have_one_layout(const skm_fight *fight, const skm_fight *other) {
  if (fight->state_size != other->state_size || fight->fighter_count != other->fighter_count)
    return false;
  for (Cell cell = 0; cell < fight->state_size; cell++) {
    const CellInfo *one = &fight->cells[cell];
    const CellInfo *two = &other->cells[cell];
    if (one->kind != two->kind || one->fighter != two->fighter || one->subject != two->subject)
      return false;
  }
  for (uint32_t fighter = 0; fighter < fight->fighter_count; fighter++)
    if (fighter_plays_perfectly(fight, fighter) != fighter_plays_perfectly(other, fighter))
      return false;
  return true;
}

bool skm_version_open_near(Version *version, const skm_definition *definition, const Version *base,
                           const skm_odds_options *options, skm_error *error) {
  *version = (Version){0};
  skm_odds_options on_shared_dice = *options;
  on_shared_dice.shared_dice = true;
  if (skm_fight_compile(definition, &version->fight, error) != SKM_OK)
    return false;
  const PolicySource *teacher = base ? skm_version_source(base) : NULL;
  if (!teacher || !teacher->policy || !have_one_layout(version->fight, base->fight))
    return skm_odds_or_sampler(version->fight, &on_shared_dice, &version->odds, &version->sampler, error);
  version->source = skm_policy_source_create(version->fight, NULL, &on_shared_dice, error);
  if (!version->source)
    return false;
  skm_policy_source_borrow_policy(version->source, teacher);
  version->sampler = skm_sampler_borrow(version->source, error);
  return version->sampler;
}

bool skm_version_open(Version *version, const skm_definition *definition, const skm_odds_options *options,
                      skm_error *error) {
  return skm_version_open_near(version, definition, NULL, options, error);
}

void skm_version_drop_sampler(Version *version) {
  skm_sampler_free(version->sampler);
  skm_policy_source_free(version->source);
  version->sampler = NULL;
  version->source = NULL;
}

void skm_version_free(Version *version) {
  skm_version_drop_sampler(version);
  skm_odds_free(version->odds);
  skm_fight_free(version->fight);
  *version = (Version){0};
}

const PolicySource *skm_version_source(const Version *version) {
  return version->sampler ? skm_sampler_source(version->sampler) : NULL;
}

skm_certainty skm_version_certainty(const Version *version, uint64_t fights) {
  if (!version->sampler)
    return skm_certainty_of(version->odds);
  bool searched = skm_sampler_shape(version->sampler).effort > 0;
  return (skm_certainty){searched ? SKM_METHOD_SEARCHED : SKM_METHOD_SIMULATED, fights, false, 0};
}

typedef struct SampleBlock {
  Series *series;
  uint64_t unfinished[2];
} SampleBlock;

typedef struct SampleSession {
  const PairedSample *sample;
  int version_count;
  bool needs_measures;
  Playout **playouts; /* two for each worker */
  SampleBlock *blocks;
  uint64_t end; /* the blocks start at the sample's count of fights, and stop here */
} SampleSession;

static void add_value(Moments *moments, double value) {
  if (!isnan(value))
    *moments = (Moments){moments->count + 1, moments->sum + value, moments->squares + value * value};
}

static void add_moments(Moments *moments, Moments more) {
  *moments = (Moments){moments->count + more.count, moments->sum + more.sum, moments->squares + more.squares};
}

static bool read_figure(Playout *playout, skm_outcome outcome, int figure, double *value) {
  const skm_fight *fight = playout->machine.fight;
  int measure = figure - SKM_FIGURE_FIRST_MEASURE;
  bool is_goal = measure == skm_fight_count(fight, SKM_KIND_MEASURE);
  if (figure < SKM_FIGURE_ROUNDS)
    *value = (int)(outcome == SKM_OPEN ? SKM_DRAW : outcome) - SKM_WIN == figure;
  else if (outcome == SKM_OPEN)
    *value = is_goal ? 0 : NAN;
  else if (is_goal)
    return skm_machine_ask(&playout->machine, fight->goal, value);
  else
    *value = figure == SKM_FIGURE_ROUNDS ? playout->machine.position.round : playout->measures[measure];
  return true;
}

static bool play_fight(const SampleSession *session, Playout *const *playouts, uint64_t number,
                       SampleBlock *block) {
  skm_outcome outcomes[2] = {SKM_OPEN, SKM_OPEN};
  const PairedSample *sample = session->sample;
  if (sample->known_outcomes)
    outcomes[0] = (skm_outcome)sample->known_outcomes[number];
  for (int version = sample->known_outcomes ? 1 : 0; version < session->version_count; version++) {
    skm_playout_begin(playouts[version], number);
    if (!skm_playout_finish(playouts[version], &outcomes[version]))
      return false;
    if (outcomes[version] == SKM_OPEN)
      block->unfinished[version]++;
    else if (session->needs_measures && !skm_playout_measure(playouts[version]))
      return false;
  }
  if (sample->noted_outcomes)
    sample->noted_outcomes[number] = (unsigned char)outcomes[0];
  for (size_t i = 0; i < sample->series_count; i++) {
    Series *series = &block->series[i];
    double values[2] = {NAN, NAN};
    for (int version = 0; version < session->version_count; version++) {
      if (!read_figure(playouts[version], outcomes[version], series->figure[version], &values[version]))
        return false;
      add_value(&series->each[version], values[version]);
    }
    add_value(&series->difference, values[1] - values[0]);
  }
  return true;
}

static bool play_block(void *context, int worker, uint64_t task, skm_error *error) {
  const SampleSession *session = context;
  const PairedSample *sample = session->sample;
  Playout *const *playouts = &session->playouts[2 * worker];
  SampleBlock *block = &session->blocks[task];
  block->unfinished[0] = block->unfinished[1] = 0;
  for (size_t i = 0; i < sample->series_count; i++)
    block->series[i] = (Series){.figure = {sample->series[i].figure[0], sample->series[i].figure[1]}};
  for (int version = 0; version < session->version_count; version++)
    playouts[version]->machine.error = error;
  uint64_t first = sample->fights + task * BLOCK_FIGHTS;
  for (uint64_t number = first; number < first + BLOCK_FIGHTS && number < session->end; number++)
    if (!play_fight(session, playouts, number, block))
      return false;
  return true;
}

static bool open_session(SampleSession *session, Arena *arena, int workers, skm_error *error) {
  const PairedSample *sample = session->sample;
  for (size_t i = 0; i < sample->series_count; i++)
    session->needs_measures |= sample->series[i].figure[0] >= SKM_FIGURE_FIRST_MEASURE;
  session->playouts = ARENA_NEW(arena, Playout *, 2 * (size_t)workers);
  session->blocks = ARENA_NEW(arena, SampleBlock, BLOCKS_AT_ONCE);
  if (!session->playouts || !session->blocks)
    return skm_fail_memory(error);
  for (int block = 0; block < BLOCKS_AT_ONCE; block++)
    if (!(session->blocks[block].series = ARENA_NEW(arena, Series, sample->series_count)))
      return skm_fail_memory(error);
  for (int worker = 0; worker < workers; worker++) {
    for (int version = 0; version < session->version_count; version++) {
      const PolicySource *source = skm_sampler_source(sample->versions[version]->sampler);
      if (!(session->playouts[2 * worker + version] = skm_playout_create(source, FOR_SAMPLING, error)))
        return false;
    }
  }
  return true;
}

static void add_block(PairedSample *sample, const SampleBlock *block) {
  sample->unfinished[0] += block->unfinished[0];
  sample->unfinished[1] += block->unfinished[1];
  for (size_t i = 0; i < sample->series_count; i++) {
    add_moments(&sample->series[i].each[0], block->series[i].each[0]);
    add_moments(&sample->series[i].each[1], block->series[i].each[1]);
    add_moments(&sample->series[i].difference, block->series[i].difference);
  }
}

bool skm_paired_sample_extend(PairedSample *sample, uint64_t total, const skm_odds_options *options,
                              skm_error *error) {
  ASSERT(sample->versions[0]->sampler && (!sample->versions[1] || sample->versions[1]->sampler));
  Arena arena = {.allocator = sample->versions[0]->fight->arena.allocator};
  SampleSession session = {.sample = sample, .version_count = sample->versions[1] ? 2 : 1};
  bool ok = open_session(&session, &arena, options->threads, error);
  while (ok && sample->fights < total) {
    uint64_t most = (uint64_t)BLOCKS_AT_ONCE * BLOCK_FIGHTS;
    session.end = total - sample->fights < most ? total : sample->fights + most;
    ParallelFor loop = {
        .count = (session.end - sample->fights + BLOCK_FIGHTS - 1) / BLOCK_FIGHTS,
        .workers = options->threads,
        .work = play_block,
        .context = &session,
        .progress = {options->progress, options->progress_context, "sampling", sample->fights, total},
        .weight = BLOCK_FIGHTS};
    ok = skm_parallel_for(&loop, error);
    for (uint64_t block = 0; ok && block < loop.count; block++)
      add_block(sample, &session.blocks[block]);
    sample->fights = session.end;
  }
  for (int i = 0; session.playouts && i < 2 * options->threads; i++)
    skm_playout_free(session.playouts[i]);
  skm_arena_free(&arena);
  return ok;
}

skm_certainty skm_sample_certainty(const PairedSample *sample, int version) {
  skm_certainty certainty = skm_version_certainty(sample->versions[version], sample->fights);
  certainty.unfinished = sample->unfinished[version];
  return certainty;
}

double skm_moments_mean(Moments moments) {
  return moments.count > 0 ? moments.sum / moments.count : NAN;
}

double skm_moments_standard_error(Moments moments) {
  if (moments.count < 2)
    return NAN;
  double deviations = fmax(moments.squares - moments.sum * moments.sum / moments.count, 0);
  return sqrt(deviations / (moments.count - 1) / moments.count);
}

double skm_series_margin(const Series *series) {
  Moments difference = series->difference;
  /* Half a fight more for each pair of outcomes, so that versions which never differed still have a margin.
   */
  if (series->figure[0] < SKM_FIGURE_ROUNDS)
    add_moments(&difference, (Moments){.count = 2, .squares = 1});
  return Z_95 * skm_moments_standard_error(difference);
}
