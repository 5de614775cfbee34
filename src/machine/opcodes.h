/* The one list of instructions, from which come the enum, the linker's table and the disassembler's names.
 *
 * A row is OPCODE(name, roles, flags). The roles have a letter for each of the operands a to e:
 *
 *   r  reads the cell      w  writes it      m  reads and writes it      x  a row, which is never a register
 *   j  may jump to the label      t  jumps to one of e labels from it      n  a plain number      -  unused
 *
 * In the comments, a to e are the contents of the cells, or the operands themselves where they name none.
 * A row is a run of cells, one for each fighter and one for `nobody`. The includer defines OPCODE. */

/* a = b op c. skm_calculate works these out, and only those that are not pure can fail. */
OPCODE(MOVE, "wr---", PURE)
OPCODE(ADD, "wrrr-", PURE)
OPCODE(SUBTRACT, "wrrr-", PURE)
OPCODE(MIN, "wrrr-", PURE)
OPCODE(MAX, "wrrr-", PURE)
OPCODE(FLOOR, "wrrr-", PURE)
OPCODE(CEIL, "wrrr-", PURE)
OPCODE(ROUND, "wrrr-", PURE)
OPCODE(ABS, "wrrr-", PURE)
OPCODE(NOT, "wrrr-", PURE)
OPCODE(EQUAL, "wrrr-", PURE)
OPCODE(UNEQUAL, "wrrr-", PURE)
OPCODE(LESS, "wrrr-", PURE)
OPCODE(AT_MOST, "wrrr-", PURE)
OPCODE(MULTIPLY, "wrrr-", 0)
OPCODE(DIVIDE, "wrrr-", 0)
OPCODE(REMAINDER, "wrrr-", 0)
OPCODE(POWER, "wrrr-", 0)
OPCODE(SQRT, "wrrr-", 0)
OPCODE(RULE, "wrrr-", 0) /* the rule book's Builtin `variant` of b, c, d */

/* A word of a pool holds `variant` dice of at most d each; see calculate.c. */
OPCODE(POOL_ADD, "wrrr-", PURE)   /* a = word b with die c, less the lowest die if it was full */
OPCODE(POOL_SPILL, "wrrr-", PURE) /* a = the die that this leaves out, or 0 */
OPCODE(POOL_DIE, "wrrr-", PURE)   /* a = the c-th highest die of word b, or 0 */
OPCODE(POOL_COUNT, "wrrr-", PURE) /* a = how many dice of word b show c or more */

OPCODE(COUNT, "wrr--", 0)      /* a = b rounded down; over the limit if above c */
OPCODE(FAIL, "-rr--", ENDS)    /* with the Failure `variant`, about b and c */
OPCODE(WON, "w----", PURE)     /* a = whether the fight has ended in a win */
OPCODE(LOAD, "wxr--", PURE)    /* a = row b of fighter c */
OPCODE(STORE, "xrr--", 0)      /* row a of fighter b = c */
OPCODE(WRITE_STAT, "xrrr-", 0) /* the Assignment `variant` of c, rounded down, to row a of b, unless b is d */
OPCODE(LOSE_HP, "wrrj-", 0)    /* fighter b loses c hp, a in the end; jumps unless that felled it */
OPCODE(HEAL_HP, "wrr--", 0)    /* fighter b gains c hp, a in the end */
OPCODE(WRITE_HP, "-rrj-", 0)   /* the Assignment `variant` of c to the hp of b; jumps unless that felled it */
OPCODE(SWAP, "-rr--", 0)       /* fighters b and c change places */
OPCODE(SHIFT, "-rr--", 0)      /* fighter b moves c places towards the back */

/* A card is named by the number of the cell that counts it in its pile. */
OPCODE(OFFER_CARDS, "-r---", 0)  /* those of fighter b in pile `variant`, after a shuffle if one is due */
OPCODE(MOVE_CARD, "-r---", 0)    /* card b to pile `variant` */
OPCODE(DISCARD_HAND, "-r---", 0) /* of fighter b */
OPCODE(ADD_CARD, "-rr--", 0)     /* of action c to pile `variant` of fighter b */

/* Jumps go to d. */
OPCODE(JUMP, "---j-", PURE | ENDS)
OPCODE(JUMP_IF, "-r-j-", PURE)
OPCODE(JUMP_IF_SOLVING, "-r-j-", PURE | SOLVING) /* the linker makes it an OP_JUMP_IF */
OPCODE(JUMP_UNLESS, "-r-j-", PURE)
OPCODE(JUMP_IF_ROW, "-xrj-", PURE) /* row b of fighter c */
OPCODE(JUMP_UNLESS_ROW, "-xrj-", PURE)
OPCODE(JUMP_EQUAL, "-rrj-", PURE)
OPCODE(JUMP_UNEQUAL, "-rrj-", PURE)
OPCODE(JUMP_LESS, "-rrj-", PURE)
OPCODE(JUMP_AT_MOST, "-rrj-", PURE)
OPCODE(LOOP, "-mrjn", 0)      /* b += 1; jumps while it is at most c; counts e script steps */
OPCODE(SWITCH, "-r-tn", ENDS) /* to label number d + b, one of e */
/* a = routine number d + b, keeping the registers listed at e. c is its frame's number in a fight with
 * reactions, and `variant` is 1 if it may run hooks. */
OPCODE(CALL, "wrnnn", 0)
OPCODE(RETURN, "-r---", ENDS) /* gives b */
OPCODE(FRESH, "-----", 0)     /* starts counting script steps anew */

/* Every random draw is one of those flagged DRAWS. A game samples them; the solver follows each outcome. */
OPCODE(DICE, "wnrrn", DRAWS) /* a = (c + the sum of b dice with e sides) * d */
OPCODE(ROLL, "wrrrn",
       DRAWS) /* a = b dice of c sides, in DiceStyle `variant` with detail d and explosions e */
OPCODE(BETWEEN, "wrr--", DRAWS)            /* a = from b to c */
OPCODE(JUMP_UNLESS_CHANCE, "-r-j-", DRAWS) /* b is the chance; `variant` is the Stream */
OPCODE(OFFER, "-rrr-", 0)                  /* b is a candidate, preferred by c and weighing d */
OPCODE(PICK, "w--j-", DRAWS)        /* a = a most preferred candidate, from Stream `variant`; jumps if none */
OPCODE(OFFER_TOP_FACES, "-rr--", 0) /* each number of b dice that can show c, their highest face */
OPCODE(OFFER_STANDING, "nnx-r", 0)  /* fighters a to b, preferred by row c times e; an OP_PICK follows */
/* The code from here to d is a formula of several dice, with result a, that reads nothing but b, c and e. The
 * solver works out its distribution once, and then treats it as one draw. */
OPCODE(COMPOUND_ROLL, "wrrjr", DRAWS | SOLVING)
OPCODE(COMPOUND_RESULT, "-r---", SOLVING) /* ends that code, with b */
OPCODE(ORDER, "-n-j-", DRAWS | SOLVING)   /* the scores of b fighters follow, then the OP_SORT at d */
OPCODE(SCORE, "-rr--", 0)                 /* fighter b scores c, or has no place if that is minus infinity */
OPCODE(SORT, "-----", 0)                  /* fills the queue */

OPCODE(NEXT_ACTOR, "-x-tn", 0) /* as OP_TURN for the next in the queue for which row b holds; to d + it */
OPCODE(PASS_TICKS, "-x---", 0) /* until the least of the delays in row b; offers those whose turn that is */
OPCODE(TURN, "----n", 0)       /* fighter e starts its turn */
OPCODE(TIMELINE_TURN, "-----", 0)
OPCODE(NEW_ROUND, "-----", 0)
OPCODE(WAVE, "-r---", 0)      /* wave b takes the field */
OPCODE(WAVE_STOP, "----n", 0) /* stop e, if the machine halts at waves */
/* Stop e, of fighter a. b is 1 at a choice, and `variant` is 1 if it counts as a turn. */
OPCODE(STOP, "nn--n", 0)
OPCODE(RESUME, "-----", 0)    /* takes the calls and the window's arguments back from the state */
OPCODE(CHECK, "-----", 0)     /* ends the fight if a side has lost */
OPCODE(END, "----n", ENDS)    /* stop e */
OPCODE(LEGAL, "-rr--", 0)     /* move b, target c */
OPCODE(ANSWER, "-r---", ENDS) /* halts with b */

/* The solver notes what a step depends on. */
OPCODE(READS_HP, "-r---", SOLVING)    /* of fighter b */
OPCODE(COMPARES_HP, "-rr--", SOLVING) /* of fighter b, with c */

OPCODE(EVENT, "rrrrr", PLAYING)   /* of kind `variant`: actor a, target b, subject c, amount d, value e */
OPCODE(REASON, "-rr-r", PLAYING)  /* should move b on c fail the next test, it is refusal `variant` about e */
OPCODE(DECIDED, "-rr--", PLAYING) /* the tactics chose move b, target c */

/* Only the compiler's draft has these. */
OPCODE(LABEL, "---n-", DRAFT) /* label d is here */
OPCODE(REMOVED, "-----", DRAFT)
