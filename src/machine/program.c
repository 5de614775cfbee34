#include "machine/program.h"

enum { PURE = 1, ENDS = 2, DRAWS = 4, SOLVING = 8, PLAYING = 16, DRAFT = 32 };

#define HAS(flags, flag) (((flags) & (flag)) != 0)

const OpForm skm_op_forms[OP_KINDS] = {
#define OPCODE(name, roles, flags)                                                                           \
  {#name,                                                                                                    \
   roles,                                                                                                    \
   HAS(flags, PURE),                                                                                         \
   HAS(flags, ENDS),                                                                                         \
   HAS(flags, DRAWS),                                                                                        \
   HAS(flags, DRAFT),                                                                                        \
   HAS(flags, SOLVING) * (FOR_SOLVING + 1) + HAS(flags, PLAYING) * (FOR_PLAYING + 1)},
#include "machine/opcodes.h"
#undef OPCODE
};
