/* What a menu lists: the actions that belong to the choice at hand, or the targets of one of them. An action
 * keeps its number whether or not it is available, so that a habit never picks the wrong one. */
#ifndef SKIRMISH_CLI_PLAY_MENU_LIST_H
#define SKIRMISH_CLI_PLAY_MENU_LIST_H

#include "play/match.h"

typedef struct MenuList {
  Match *match;
  Call *call;
  const skm_fight *fight;
  const skm_state *state;
  const skm_fighter *chooser;
  bool hints;
  bool rated;      /* the match's ratings are this state's */
  bool of_targets; /* of `action`, which is SKM_NONE for a replacement from the bench */
  int action;
} MenuList;

typedef struct MenuLabel {
  char text[512];
} MenuLabel;

/* An action's legal moves, which are next to each other among the choices. */
typedef struct MoveRange {
  int first, count;
} MoveRange;

MoveRange menu_moves_of(const MenuList *list, int action);
MenuLabel menu_refusal(const MenuList *list, skm_choice choice);

int menu_row_count(const MenuList *list);

/* The action in a row of the list of actions; SKM_NONE for the pass that ends a list of reactions. */
int menu_row_action(const MenuList *list, int row);

/* False only if the output fails, or on Ctrl-C. */
bool menu_show(MenuList *list);

#endif
