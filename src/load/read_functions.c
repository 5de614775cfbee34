/* Functions are bound after those that they call, since a call takes on the traits of its body. */
#include "load/parts.h"

#include "base/format_limits.h"
#include <string.h>

typedef enum BindingProgress { UNBOUND, BINDING, BOUND } BindingProgress;

typedef struct FunctionDraft {
  Node header, *body;
  BindingProgress progress;
  int height; /* the functions in its longest chain of calls, itself too */
} FunctionDraft;

typedef struct Functions {
  Reader *reader;
  FunctionDraft *drafts;
  FunctionDef *definitions;
  Signature *signatures;
} Functions;

static bool refuse_header(Reader *reader, const Value *key) {
  return skm_fail_expected(key, "a function's name and parameters, such as `bonus(x, y)`", reader->error);
}

static bool read_parameter(Reader *reader, const Value *key, const char *text, size_t size, Node **node) {
  text = skm_trim(text, &size);
  if (size == 0 || (text[0] >= '0' && text[0] <= '9'))
    return refuse_header(reader, key);
  *node = ARENA_NEW(&reader->scratch, Node, 1);
  if (!*node || !skm_name_make(&reader->scratch, text, size, &(*node)->name))
    return skm_fail_memory(reader->error);
  (*node)->place = place_of(key);
  return true;
}

/* header = NAME ["(" [NAME {"," NAME}] ")"], where a name may hold spaces */
static bool read_header(Reader *reader, const Value *key, Node *header) {
  const char *at = strchr(key->text, '(');
  if (!at)
    return true;
  at++;
  size_t size = strcspn(at, "()=");
  if (at[size] != ')' || at[size + 1 + strspn(at + size + 1, " ")])
    return refuse_header(reader, key);
  header->kid_count = strspn(at, " ") < size;
  for (size_t i = 0; i < size; i++)
    header->kid_count += at[i] == ',';
  if (!skm_count_size(&reader->documents, 0, header->kid_count, place_of(key)))
    return false;
  header->kids = ARENA_NEW(&reader->scratch, Node *, header->kid_count);
  if (!header->kids)
    return skm_fail_memory(reader->error);
  for (uint32_t i = 0; i < header->kid_count; i++, at += size + 1) {
    size = strcspn(at, ",)");
    if (!read_parameter(reader, key, at, size, &header->kids[i]))
      return false;
  }
  return true;
}

/* Adds the calls of the file's functions in a tree to `calls`. */
typedef VEC(const Node *) Calls;

static bool find_calls(Reader *reader, const Node *node, Calls *calls) {
  if (node->kind == NODE_CALL && skm_names_find(&reader->model->function_names, node->name.key) != SKM_NONE &&
      !VEC_PUSH(&reader->arena->allocator, *calls, node))
    return skm_fail_memory(reader->error);
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (!find_calls(reader, node->kids[i], calls))
      return false;
  return true;
}

static bool bind(Functions *functions, uint32_t index, int depth);

static bool bind_callee(Functions *functions, uint32_t caller, const Node *call, int depth) {
  skm_error *error = functions->reader->error;
  const NameTable *names = &functions->reader->model->function_names;
  uint32_t callee = (uint32_t)skm_names_find(names, call->name.key);
  const FunctionDraft *draft = &functions->drafts[callee];
  if (draft->progress == BINDING) {
    if (callee == caller)
      skm_fail(error, SKM_BAD_INPUT, call->place, "`%s` calls itself", call->name.text);
    else
      skm_fail(error, SKM_BAD_INPUT, call->place, "`%s` calls itself, by way of `%s`", call->name.text,
               names->names[caller].text);
    return skm_hint(error, "A function may not. Use `repeat`, or dice that explode, as in `d6!`.");
  }
  if (depth < MOST_NESTING && !bind(functions, callee, depth + 1))
    return false;
  if (depth == MOST_NESTING || depth + draft->height > MOST_NESTING)
    return skm_fail(error, SKM_OVER_LIMIT, call->place, "this chain of calls is past the limit of %d",
                    MOST_NESTING);
  if (draft->height >= functions->drafts[caller].height)
    functions->drafts[caller].height = draft->height + 1;
  return true;
}

static bool bind(Functions *functions, uint32_t index, int depth) {
  Reader *reader = functions->reader;
  FunctionDraft *draft = &functions->drafts[index];
  if (draft->progress == BOUND)
    return true;
  draft->progress = BINDING;
  draft->height = 1;
  Calls calls = {0};
  bool ok = find_calls(reader, draft->body, &calls);
  for (size_t i = 0; ok && i < calls.count; i++)
    ok = bind_callee(functions, index, calls.items[i], depth);
  VEC_FREE(&reader->arena->allocator, calls);

  bool *reassigned = ok ? KEEP_NEW(reader, bool, draft->header.kid_count) : NULL;
  functions->definitions[index] = (FunctionDef){draft->body, draft->header.kid_count, reassigned};
  draft->progress = BOUND;
  return reassigned && skm_bind_function(&reader->binder, &draft->header, draft->body,
                                         &functions->signatures[index], reassigned);
}

bool skm_read_functions(Reader *reader, const Section *section) {
  uint32_t count = section->names.count;
  Functions functions = {reader, ARENA_NEW(&reader->scratch, FunctionDraft, count),
                         KEEP_NEW(reader, FunctionDef, count), KEEP_NEW(reader, Signature, count)};
  if (!functions.drafts || !functions.definitions || !functions.signatures)
    return skm_fail_memory(reader->error);
  reader->model->functions = functions.definitions;
  reader->model->signatures = reader->vocabulary.signatures = functions.signatures;
  for (uint32_t i = 0; i < count; i++) {
    const Value *key = section->listings.items[i].key;
    FunctionDraft *draft = &functions.drafts[i];
    if (!read_header(reader, key, &draft->header))
      return false;
    for (uint32_t j = 0; j < draft->header.kid_count; j++)
      reader->parameter_is_d |= strcmp(draft->header.kids[j]->name.key, "d") == 0;
    draft->body = skm_read_unbound_script(reader, value_of(key));
    reader->parameter_is_d = false;
    if (!draft->body)
      return false;
  }
  for (uint32_t i = 0; i < count; i++)
    if (!bind(&functions, i, 1))
      return false;
  return true;
}
