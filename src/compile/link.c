/* From a draft to a program: leaves out what the purpose has no use for, then whatever only fed that, tidies
 * the jumps, and lists the registers that matter at each draw and call. */
#include "compile/draft.h"

#include "base/assert.h"
#include <string.h>

typedef struct Linker {
  const CodeDraft *draft;
  skm_allocator allocator;
  Purpose purpose; /* PURPOSES for all at once */
  Line *lines;
  uint32_t count;
  uint32_t *places; /* of each label: the first instruction after it */
  bool *wanted;     /* of each label */
  uint32_t *sets;   /* of each label: the number of its set in `needed` */
  uint64_t *needed; /* sets of registers: the one in hand, then one for each label that is placed */
  size_t words;     /* in a set */
  uint32_t *site_lists;
  VEC(uint32_t) lists;
  uint32_t longest_list;
} Linker;

Instruction skm_opposite_jump(Instruction in) {
  static const uint16_t opposites[OP_KINDS] = {
      [OP_JUMP_IF] = OP_JUMP_UNLESS,         [OP_JUMP_UNLESS] = OP_JUMP_IF,
      [OP_JUMP_IF_ROW] = OP_JUMP_UNLESS_ROW, [OP_JUMP_UNLESS_ROW] = OP_JUMP_IF_ROW,
      [OP_JUMP_EQUAL] = OP_JUMP_UNEQUAL,     [OP_JUMP_UNEQUAL] = OP_JUMP_EQUAL,
      [OP_JUMP_LESS] = OP_JUMP_AT_MOST,      [OP_JUMP_AT_MOST] = OP_JUMP_LESS};
  Instruction opposite = in;
  opposite.op = opposites[in.op];
  ASSERT(skm_op_form(opposite.op)->roles[3] == 'j');
  if (in.op == OP_JUMP_LESS || in.op == OP_JUMP_AT_MOST) {
    opposite.b = in.c;
    opposite.c = in.b;
  }
  return opposite;
}

Cell skm_draft_address(const CodeDraft *draft, Cell cell) {
  Cell offset = cell & ~(REGISTER_TAG | CONSTANT_TAG);
  if (cell == NO_CELL || cell == offset)
    return cell;
  return (Cell)draft->state.count + (is_register(cell) ? 0 : draft->register_count) + offset;
}

static uint32_t *operand_of(Instruction *in, int index) {
  uint32_t *const operands[] = {&in->a, &in->b, &in->c, &in->d, &in->e};
  return operands[index];
}

static bool is_real(const Line *line) {
  return !skm_op_form(line->in.op)->is_draft;
}

static uint32_t jump_count(const Instruction *in) {
  char role = skm_op_form(in->op)->roles[3];
  return role == 't' ? in->e : role == 'j';
}

static uint32_t next_real(const Linker *linker, uint32_t at) {
  while (at < linker->count && !is_real(&linker->lines[at]))
    at++;
  return at;
}

static void find_labels(Linker *linker) {
  uint32_t next = linker->count;
  for (uint32_t at = linker->count; at-- > 0;) {
    const Line *line = &linker->lines[at];
    if (is_real(line))
      next = at;
    else if (line->in.op == OP_LABEL)
      linker->places[line->in.d] = next;
  }
}

static Label final_target(const Linker *linker, Label label) {
  enum { MOST_HOPS = 8 };
  for (int hop = 0; hop < MOST_HOPS && linker->places[label] < linker->count; hop++) {
    const Instruction *there = &linker->lines[linker->places[label]].in;
    if (there->op != OP_JUMP)
      break;
    label = there->d;
  }
  return label;
}

static void shorten_jumps(Linker *linker) {
  find_labels(linker);
  for (uint32_t at = linker->count; at-- > 0;) {
    Instruction *in = &linker->lines[at].in;
    const OpForm *form = skm_op_form(in->op);
    if (form->roles[3] != 'j')
      continue;
    uint32_t next = next_real(linker, at + 1);
    uint32_t target = next_real(linker, linker->places[in->d]);
    Instruction *following = &linker->lines[next < linker->count ? next : at].in;
    if (form->pure && target == next) {
      in->op = OP_REMOVED;
    } else if (form->pure && !form->ends && next == at + 1 && following->op == OP_JUMP &&
               target == next_real(linker, next + 1)) {
      *in = skm_opposite_jump(*in);
      in->d = following->d;
      following->op = OP_REMOVED;
    } else {
      in->d = final_target(linker, in->d);
    }
  }
}

/* Drops the labels that nothing jumps to and the code that nothing reaches, and closes the gaps. */
static void compact(Linker *linker) {
  memset(linker->wanted, 0, linker->draft->label_used.count * sizeof(bool));
  for (uint32_t at = 0; at < linker->count; at++) {
    const Instruction *in = &linker->lines[at].in;
    for (uint32_t i = jump_count(in); i-- > 0;)
      linker->wanted[in->d + i] = true;
  }
  uint32_t kept = 0;
  bool reached = false;
  for (uint32_t at = 0; at < linker->count; at++) {
    Line line = linker->lines[at];
    bool is_way_in =
        line.in.op == OP_LABEL && (line.in.variant == LABEL_IS_ENTRY || linker->wanted[line.in.d]);
    if (!is_way_in && !(reached && is_real(&line)))
      continue;
    linker->lines[kept++] = line;
    reached = !skm_op_form(line.in.op)->ends;
  }
  linker->count = kept;
}

static bool is_needed(const Linker *linker, Cell cell) {
  uint32_t index = cell & ~REGISTER_TAG;
  return !is_register(cell) || (linker->needed[index / 64] >> (index % 64) & 1);
}

static void set_needed(Linker *linker, Cell cell, bool needed) {
  if (!is_register(cell))
    return;
  uint32_t index = cell & ~REGISTER_TAG;
  uint64_t bit = UINT64_C(1) << (index % 64);
  linker->needed[index / 64] = needed ? linker->needed[index / 64] | bit : linker->needed[index / 64] & ~bit;
}

/* True if that added anything. */
static bool join_sets(Linker *linker, uint32_t into, uint32_t from) {
  uint64_t *target = linker->needed + into * linker->words;
  const uint64_t *source = linker->needed + from * linker->words;
  uint64_t added = 0;
  for (size_t i = 0; i < linker->words; i++) {
    added |= source[i] & ~target[i];
    target[i] |= source[i];
  }
  return added != 0;
}

/* Turns the set in hand into what is needed once the instruction is done, wherever it goes. */
static void need_after(Linker *linker, const Instruction *in) {
  if (skm_op_form(in->op)->ends)
    memset(linker->needed, 0, linker->words * sizeof(uint64_t));
  for (uint32_t i = jump_count(in); i-- > 0;)
    join_sets(linker, 0, linker->sets[in->d + i]);
}

static bool is_idle(const Linker *linker, const Instruction *in) {
  const OpForm *form = skm_op_form(in->op);
  return form->pure && form->roles[0] == 'w' &&
         (!is_needed(linker, in->a) || (in->op == OP_MOVE && in->a == in->b));
}

/* Turns the set in hand into what is kept across the instruction. */
static void forget_result(Linker *linker, const Instruction *in) {
  const CodeDraft *draft = linker->draft;
  if (skm_op_form(in->op)->roles[0] == 'w')
    set_needed(linker, in->a, false);
  if (in->op != OP_CALL || linker->purpose == PURPOSES || draft->frames.count == 0)
    return;
  const Cell *kept = draft->kept.items + draft->frames.items[in->c];
  for (uint32_t i = 1; i <= kept[0]; i++)
    set_needed(linker, kept[i], true);
}

static void need_operands(Linker *linker, Instruction *in) {
  const char *roles = skm_op_form(in->op)->roles;
  for (int i = 0; i < 5; i++)
    if (roles[i] == 'r' || roles[i] == 'm')
      set_needed(linker, *operand_of(in, i), true);
  bool takes_arguments = in->op == OP_CALL || (in->op == OP_STOP && stop_kind(in->e) == STOP_REACTION);
  for (uint32_t i = 0; takes_arguments && i < ARGUMENT_COUNT; i++)
    set_needed(linker, REGISTER_TAG | (REGISTER_FIRST_ARGUMENT + i), true);
}

/* Works out which registers are needed at each label. What only feeds an idle instruction is not needed. */
static void find_needs(Linker *linker) {
  uint32_t set_count = 1;
  for (uint32_t at = 0; at < linker->count; at++)
    if (linker->lines[at].in.op == OP_LABEL)
      linker->sets[linker->lines[at].in.d] = set_count++;
  memset(linker->needed, 0, set_count * linker->words * sizeof(uint64_t));
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t at = linker->count; at-- > 0;) {
      Instruction *in = &linker->lines[at].in;
      if (in->op == OP_LABEL)
        grew |= join_sets(linker, linker->sets[in->d], 0);
      need_after(linker, in);
      if (is_idle(linker, in))
        continue;
      forget_result(linker, in);
      need_operands(linker, in);
    }
  }
}

static bool is_constant(const Linker *linker, Cell cell, double value) {
  return (cell & CONSTANT_TAG) && linker->draft->constants.items[cell & ~CONSTANT_TAG] == value;
}

/* Only the simulator can have a roll scaled or shifted in one go: a game tells the roll alone. */
static bool merge_into_roll(const Linker *linker, Instruction *roll, const Instruction *in) {
  Cell other = in->b == roll->a ? in->c : in->b;
  if (linker->purpose != FOR_SAMPLING || roll->op != OP_DICE || other == roll->a ||
      !is_constant(linker, roll->d, 1))
    return false;
  if (in->op == OP_ADD && is_constant(linker, roll->c, 0))
    roll->c = other;
  else if (in->op == OP_MULTIPLY)
    roll->d = other;
  else
    return false;
  return true;
}

/* Lets the instruction before do this one's work too, if this one only passes its result on. */
static bool merge_into_previous(const Linker *linker, Instruction *previous, const Instruction *in) {
  const OpForm *form = skm_op_form(previous->op);
  Cell result = previous->a;
  if ((in->op != OP_MOVE && in->op != OP_ADD && in->op != OP_MULTIPLY) || form->roles[0] != 'w' ||
      form->roles[3] == 'j' || (result != in->b && (in->op == OP_MOVE || result != in->c)) ||
      (is_needed(linker, result) && in->a != result) ||
      (in->op != OP_MOVE && !merge_into_roll(linker, previous, in)))
    return false;
  previous->a = in->a;
  return true;
}

static void remove_idle_code(Linker *linker) {
  find_needs(linker);
  for (uint32_t at = linker->count; at-- > 0;) {
    Instruction *in = &linker->lines[at].in;
    need_after(linker, in);
    if (is_idle(linker, in) || (at > 0 && merge_into_previous(linker, &linker->lines[at - 1].in, in))) {
      in->op = OP_REMOVED;
      continue;
    }
    if ((in->op == OP_LOSE_HP || in->op == OP_HEAL_HP) && !is_needed(linker, in->a))
      in->variant = RESULT_UNUSED;
    forget_result(linker, in);
    need_operands(linker, in);
  }
}

static bool list_needed(Linker *linker, uint32_t *list) {
  *list = (uint32_t)linker->lists.count;
  if (!VEC_RESERVE(&linker->allocator, linker->lists,
                   linker->lists.count + linker->draft->register_count + 1))
    return false;
  uint32_t *items = linker->lists.items + *list;
  uint32_t length = 0;
  for (uint32_t index = 0; index < linker->draft->register_count; index++)
    if (is_needed(linker, REGISTER_TAG | index))
      items[++length] = skm_draft_address(linker->draft, REGISTER_TAG | index);
  items[0] = length;
  linker->lists.count += length + 1;
  linker->longest_list = length > linker->longest_list ? length : linker->longest_list;
  return true;
}

static bool list_live_registers(Linker *linker) {
  find_needs(linker);
  for (uint32_t at = linker->count; at-- > 0;) {
    Instruction *in = &linker->lines[at].in;
    need_after(linker, in);
    forget_result(linker, in);
    if (in->op == OP_CALL && !list_needed(linker, &in->e))
      return false;
    ASSERT(in->op != OP_CALL || linker->draft->frames.count == 0 ||
           linker->lists.items[in->e] == linker->draft->kept.items[linker->draft->frames.items[in->c]]);
    need_operands(linker, in);
    if (skm_op_form(in->op)->draws && !list_needed(linker, &linker->site_lists[at]))
      return false;
  }
  return true;
}

static bool write_program(Linker *linker, Arena *arena, Program *program) {
  uint32_t *labels = ARENA_NEW(arena, uint32_t, linker->draft->label_used.count);
  if (!labels)
    return false;
  uint32_t length = 0;
  for (uint32_t at = 0; at < linker->count; at++) {
    if (linker->lines[at].in.op == OP_LABEL)
      labels[linker->lines[at].in.d] = length;
    length += is_real(&linker->lines[at]);
  }
  Instruction *code = ARENA_NEW(arena, Instruction, length);
  Site *sites = ARENA_NEW(arena, Site, length);
  const uint32_t *live = skm_arena_copy(arena, linker->lists.items, linker->lists.count, sizeof(uint32_t));
  uint32_t *calls = ARENA_NEW(arena, uint32_t, linker->draft->frames.count + 1);
  if (!code || !sites || !live || !calls)
    return false;
  *program = (Program){code, sites, labels, live, calls, length, linker->longest_list};
  for (uint32_t at = 0; at < linker->count; at++) {
    Line line = linker->lines[at];
    if (!is_real(&line))
      continue;
    const char *roles = skm_op_form(line.in.op)->roles;
    for (int i = 0; i < 5; i++) {
      uint32_t *operand = operand_of(&line.in, i);
      if (roles[i] == 'j')
        *operand = labels[*operand];
      else if (strchr("rwmx", roles[i]))
        *operand = skm_draft_address(linker->draft, *operand);
    }
    if (line.in.op == OP_CALL)
      calls[line.in.c] = (uint32_t)(code - program->code);
    *code++ = line.in;
    *sites++ = (Site){line.place, line.text, linker->site_lists[at]};
  }
  return true;
}

static bool prepare(Linker *linker, Arena *scratch) {
  const CodeDraft *draft = linker->draft;
  linker->lines = ARENA_NEW(scratch, Line, draft->lines.count);
  if (!linker->lines)
    return false;
  size_t placed = 0;
  for (size_t at = 0; at < draft->lines.count; at++) {
    const Line *line = &draft->lines.items[at];
    unsigned needs = skm_op_form(line->in.op)->needs;
    if (linker->purpose == PURPOSES ||
        (line->in.op != OP_REMOVED && (needs == 0 || needs == linker->purpose + 1)))
      linker->lines[linker->count++] = *line;
    if (line->in.op == OP_JUMP_IF_SOLVING && linker->purpose == FOR_SOLVING)
      linker->lines[linker->count - 1].in.op = OP_JUMP_IF;
    placed += line->in.op == OP_LABEL;
  }
  linker->words = (draft->register_count + 63) / 64;
  linker->places = ARENA_NEW(scratch, uint32_t, draft->label_used.count);
  linker->wanted = ARENA_NEW(scratch, bool, draft->label_used.count);
  linker->sets = ARENA_NEW(scratch, uint32_t, draft->label_used.count);
  linker->needed = ARENA_NEW(scratch, uint64_t, (placed + 1) * linker->words);
  linker->site_lists = ARENA_NEW(scratch, uint32_t, linker->count);
  return linker->places && linker->wanted && linker->sets && linker->needed && linker->site_lists &&
         VEC_PUSH(&linker->allocator, linker->lists, 0);
}

static bool add_frame(const Linker *linker, CodeDraft *draft, Instruction *call) {
  size_t list = draft->kept.count;
  call->c = (uint32_t)draft->frames.count;
  if (!VEC_PUSH(&linker->allocator, draft->frames, (uint32_t)list) ||
      !VEC_RESERVE(&linker->allocator, draft->kept, list + draft->register_count + 1))
    return false;
  uint32_t length = 0;
  for (uint32_t index = 0; index < draft->register_count; index++)
    if (is_needed(linker, REGISTER_TAG | index))
      draft->kept.items[list + ++length] = REGISTER_TAG | index;
  draft->kept.items[list] = length;
  draft->kept.count += length + 1;
  draft->widest_frame = length > draft->widest_frame ? length : draft->widest_frame;
  return true;
}

bool skm_draft_share_frames(CodeDraft *draft, const skm_allocator *allocator) {
  Linker linker = {.draft = draft, .allocator = *allocator, .purpose = PURPOSES};
  Arena scratch = {.allocator = *allocator};
  bool ok = prepare(&linker, &scratch);
  if (ok)
    find_needs(&linker);
  for (uint32_t at = linker.count; ok && at-- > 0;) {
    Instruction *in = &draft->lines.items[at].in;
    need_after(&linker, in);
    if (is_idle(&linker, in))
      continue;
    forget_result(&linker, in);
    ok = in->op != OP_CALL || add_frame(&linker, draft, in);
    need_operands(&linker, in);
  }
  VEC_FREE(&linker.allocator, linker.lists);
  skm_arena_free(&scratch);
  return ok;
}

bool skm_draft_link(const CodeDraft *draft, Purpose purpose, Arena *arena, Program *program) {
  Linker linker = {.draft = draft, .allocator = arena->allocator, .purpose = purpose};
  Arena scratch = {.allocator = arena->allocator};
  bool ok = prepare(&linker, &scratch);
  /* Removing code leaves jumps over nothing, and removing those leaves their tests idle. */
  for (int round = 0; ok && round < 2; round++) {
    shorten_jumps(&linker);
    compact(&linker);
    remove_idle_code(&linker);
    compact(&linker);
  }
  ok = ok && list_live_registers(&linker) && write_program(&linker, arena, program);
  VEC_FREE(&linker.allocator, linker.lists);
  skm_arena_free(&scratch);
  return ok;
}
