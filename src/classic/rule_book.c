#include "classic/rule_book.h"

#include <skirmish/rules.h>

#define LARGEST 1e15

static const RuleWord truths[] = {{{"true", "verdadero"}, true},
                                  {{"false", "falso"}, false},
                                  {{"yes", "sí"}, true},
                                  {{"no", "no"}, false},
                                  {{"1", "1"}, true},
                                  {{"0", "0"}, false},
                                  {{0}, 0}};

/* These are in the order of their enums. */
static const RuleWord elements[] = {{{"fire", "Fuego"}, SKM_FIRE},
                                    {{"plant", "Planta"}, SKM_PLANT},
                                    {{"water", "Agua"}, SKM_WATER},
                                    {{0}, 0}};
static const RuleWord ailments[] = {{{"normal", "Normal"}, SKM_HEALTHY},
                                    {{"poison", "Veneno"}, SKM_POISONED},
                                    {{"burn", "Quemadura"}, SKM_BURNING},
                                    {{"frozen", "Congelado"}, SKM_FROZEN},
                                    {{0}, 0}};
static const RuleWord customers[] = {{{"novice", "Novato"}, SKM_NOVICE},
                                     {{"member", "Miembro"}, SKM_MEMBER},
                                     {{"VIP", "VIP"}, SKM_VIP},
                                     {{0}, 0}};
static const RuleWord classes[] = {{{"warrior", "Guerrero"}, SKM_WARRIOR},
                                   {{"mage", "Mago"}, SKM_MAGE},
                                   {{"archer", "Arquero"}, SKM_ARCHER},
                                   {{0}, 0}};
static const RuleWord weapons[] = {{{"sword", "Espada"}, SKM_SWORD},
                                   {{"axe", "Hacha"}, SKM_AXE},
                                   {{"staff", "Báculo"}, SKM_STAFF},
                                   {{"wand", "Varita"}, SKM_WAND},
                                   {{"bow", "Arco"}, SKM_BOW},
                                   {{"dagger", "Daga"}, SKM_DAGGER},
                                   {{0}, 0}};

static const ArgumentKind amount = {.most = LARGEST};
static const ArgumentKind signed_amount = {.least = -LARGEST, .most = LARGEST};
static const ArgumentKind maximum = {.most = LARGEST, .excludes_least = true};
static const ArgumentKind percent = {.most = 100, .is_percent = true};
static const ArgumentKind d100 = {.least = 1, .most = 100, .is_percent = true};
static const ArgumentKind truth = {.words = truths};
static const ArgumentKind element = {.words = elements};
static const ArgumentKind ailment = {.words = ailments};
static const ArgumentKind customer = {.words = customers};
static const ArgumentKind wielder = {.words = classes};
static const ArgumentKind weapon = {.words = weapons};

/* Adds to the sentence. Both formats take the same arguments. */
#define SAY(verdict, english, spanish, ...)                                                                  \
  skm_put_format((verdict)->sentence, (verdict)->in_spanish ? (spanish) : (english), __VA_ARGS__)

static void say(Verdict *verdict, const char *english, const char *spanish) {
  skm_put(verdict->sentence, verdict->in_spanish ? spanish : english);
}

static skm_digits number(double value) {
  return skm_number_text(value, 15);
}

static const char *word(const Verdict *verdict, const RuleWord *words, double value) {
  return phrase_in(words[(int)value].phrase, verdict->in_spanish);
}

static const char *json_truth(bool value) {
  return value ? "true" : "false";
}

static void life_status(const double *given, Verdict *verdict) {
  bool alive = skm_rule_life_status(given[0]);
  skm_put_json_string(verdict->result, alive ? "alive" : "fallen");
  if (alive)
    SAY(verdict, "The character is alive with %s HP.", "El personaje sigue vivo con %s HP.",
        number(given[0]).text);
  else
    SAY(verdict, "The character has fallen, at %s HP.", "El personaje ha caído, con %s HP.",
        number(given[0]).text);
}

static void can_drink(const double *given, Verdict *verdict) {
  bool can = skm_rule_can_drink(given[0], given[1]);
  skm_put(verdict->result, json_truth(can));
  if (can)
    say(verdict, "The potion can be drunk.", "Puede usar la poción.");
  else
    say(verdict, "The potion cannot be drunk: HP is full.",
        "No puede usar la poción: la vida está al máximo.");
}

static void dodge(const double *given, Verdict *verdict) {
  bool dodged = skm_rule_dodge(given[0], given[1]);
  skm_put_json_string(verdict->result, dodged ? "MISS" : "HIT");
  if (dodged)
    say(verdict, "MISS: the attack is dodged.", "MISS: esquiva el ataque.");
  else
    say(verdict, "HIT: the attack lands.", "HIT: el ataque acierta.");
}

static void cast(const double *given, Verdict *verdict) {
  skm_cast spell = skm_rule_cast(given[0], given[1]);
  skm_digits mana = number(spell.mana);
  skm_put_format(verdict->result, "{\"cast\": %s, \"mana\": %s}", json_truth(spell.cast), mana.text);
  if (spell.cast)
    SAY(verdict, "The spell is cast. Mana left: %s.", "Hechizo lanzado. Maná restante: %s.", mana.text);
  else
    SAY(verdict, "Not enough mana. Mana left: %s.", "Maná insuficiente. Maná restante: %s.", mana.text);
}

static void elemental_damage(const double *given, Verdict *verdict) {
  double damage = skm_rule_elemental_damage((skm_element)given[0], (skm_element)given[1], given[2]);
  skm_put_json_number(verdict->result, damage);
  SAY(verdict, "The damage of %s against %s is %s.", "El daño de %s contra %s es %s.",
      word(verdict, elements, given[0]), word(verdict, elements, given[1]), number(damage).text);
}

static void critical_damage(const double *given, Verdict *verdict) {
  double damage = skm_rule_critical_damage(given[0], given[1], given[2]);
  skm_put_json_number(verdict->result, damage);
  if (skm_rule_critical_damage(1, given[1], given[2]) > 1)
    SAY(verdict, "A critical hit for %s damage.", "Golpe crítico: %s de daño.", number(damage).text);
  else
    SAY(verdict, "A normal hit for %s damage.", "Golpe normal: %s de daño.", number(damage).text);
}

static void shield(const double *given, Verdict *verdict) {
  skm_shielded blow = skm_rule_shield(given[0], given[1]);
  skm_put_format(verdict->result, "{\"shield\": %s, \"damage\": %s, \"broken\": %s}",
                 number(blow.shield).text, number(blow.damage).text, json_truth(blow.broken));
  if (blow.broken)
    SAY(verdict, "The shield breaks, and %s damage passes to HP.",
        "El escudo se rompe y pasa %s de daño a la vida.", number(blow.damage).text);
  else
    SAY(verdict, "The shield takes it all. Shield left: %s.",
        "El escudo lo absorbe todo. Escudo restante: %s.", number(blow.shield).text);
}

static void loot_rarity(const double *given, Verdict *verdict) {
  static const RulePhrase rarities[] = {{"common", "Común"},
                                        {"rare", "Raro"},
                                        {"epic", "Épico"},
                                        {"legendary", "Legendario"},
                                        {"mythic", "Mítico"}};
  RulePhrase rarity = rarities[skm_rule_loot_rarity(given[0])];
  skm_put_json_string(verdict->result, rarity.english);
  SAY(verdict, "The item is %s.", "El objeto es %s.", phrase_in(rarity, verdict->in_spanish));
}

static void status_effect(const double *given, Verdict *verdict) {
  skm_ailing turn = skm_rule_status_effect((skm_ailment)given[0], given[1]);
  skm_put_format(verdict->result, "{\"hp\": %s, \"acts\": %s}", number(turn.hp).text, json_truth(turn.acts));
  SAY(verdict, "Status %s: the character has %s HP and ", "Estado %s: el personaje queda con %s HP y ",
      word(verdict, ailments, given[0]), number(turn.hp).text);
  if (turn.acts)
    say(verdict, "acts.", "actúa.");
  else if (skm_rule_life_status(turn.hp))
    say(verdict, "loses the turn.", "pierde el turno.");
  else
    say(verdict, "has fallen.", "ha caído.");
}

static void parry(const double *given, Verdict *verdict) {
  static const char *const results[] = {"hit", "block", "perfect"};
  static const RulePhrase sentences[] = {
      {"A hit: the parry is mistimed.", "Golpe Recibido: el parry llega a destiempo."},
      {"A block, within the window.", "Bloqueo Estándar, dentro de la ventana."},
      {"A perfect parry, on the very frame.", "Parry Perfecto, en el frame exacto."}};
  skm_parry timing = skm_rule_parry(given[0], given[1]);
  skm_put_json_string(verdict->result, results[timing]);
  say(verdict, sentences[timing].english, sentences[timing].spanish);
}

static void lifesteal(const double *given, Verdict *verdict) {
  double hp = skm_rule_lifesteal(given[0], given[1], given[2], given[3]);
  skm_put_json_number(verdict->result, hp);
  SAY(verdict, "Lifesteal leaves the attacker with %s HP.", "El robo de vida deja al atacante con %s HP.",
      number(hp).text);
}

static void dungeon_access(const double *given, Verdict *verdict) {
  skm_access access = skm_rule_dungeon_access(given[0], given[1], given[2] != 0);
  bool lacks_both = access.lacks_level && access.lacks_key;
  skm_put_format(verdict->result, "{\"granted\": %s, \"missing\": [%s%s%s]}", json_truth(access.granted),
                 access.lacks_level ? "\"level\"" : "", lacks_both ? ", " : "",
                 access.lacks_key ? "\"key\"" : "");
  if (access.granted)
    say(verdict, "Access granted.", "Acceso concedido.");
  else if (lacks_both)
    say(verdict, "Access denied: the level is too low and the key is missing.",
        "Acceso denegado: el nivel es insuficiente y falta la llave.");
  else if (access.lacks_level)
    say(verdict, "Access denied: the level is too low.", "Acceso denegado: el nivel es insuficiente.");
  else
    say(verdict, "Access denied: the key is missing.", "Acceso denegado: falta la llave.");
}

static void weapon_price(const double *given, Verdict *verdict) {
  double price = skm_rule_weapon_price(given[0], (skm_customer)given[1]);
  skm_put_json_number(verdict->result, price);
  SAY(verdict, "The price for a %s is %s.", "El precio para un %s es %s.", word(verdict, customers, given[1]),
      number(price).text);
}

static void pvp_rank(const double *given, Verdict *verdict) {
  static const char *const spanish[] = {"Bronce", "Plata", "Oro", "Diamante", "Maestro"};
  skm_rank rank = skm_rule_pvp_rank(given[0]);
  skm_put_json_string(verdict->result, skm_rank_name(rank));
  SAY(verdict, "The rank is %s.", "El rango es %s.",
      verdict->in_spanish ? spanish[rank] : skm_rank_name(rank));
}

static void fall_damage(const double *given, Verdict *verdict) {
  double damage = skm_rule_fall_damage(given[0], given[1] != 0);
  skm_put_json_number(verdict->result, damage);
  SAY(verdict, "The fall does %s damage.", "La caída causa %s de daño.", number(damage).text);
}

static void can_equip(const double *given, Verdict *verdict) {
  bool can = skm_rule_can_equip((skm_class)given[0], (skm_weapon)given[1]);
  skm_put(verdict->result, json_truth(can));
  RulePhrase verb = can ? (RulePhrase){"can", "puede"} : (RulePhrase){"cannot", "no puede"};
  SAY(verdict, "The %s %s equip the %s.", "Un %s %s equipar el arma %s.", word(verdict, classes, given[0]),
      phrase_in(verb, verdict->in_spanish), word(verdict, weapons, given[1]));
}

static void boss_phase(const double *given, Verdict *verdict) {
  int phase = skm_rule_boss_phase(given[0], given[1]);
  skm_put_json_number(verdict->result, phase);
  if (phase == 3)
    say(verdict, "The boss is in phase 3: berserk mode.", "El jefe está en la Fase 3: Modo Berserk.");
  else
    SAY(verdict, "The boss is in phase %d.", "El jefe está en la Fase %d.", phase);
}

static void stealth(const double *given, Verdict *verdict) {
  bool detected = skm_rule_stealth(given[0], given[1] != 0, given[2]);
  skm_put_json_string(verdict->result, detected ? "detected" : "hidden");
  if (detected)
    say(verdict, "The player is detected.", "El jugador ha sido detectado.");
  else
    say(verdict, "The player stays hidden.", "El jugador sigue oculto.");
}

static void armor_effect(const double *given, Verdict *verdict) {
  double damage = skm_rule_armor_effect((skm_element)given[0], (skm_element)given[1], given[2]);
  skm_put_json_number(verdict->result, damage);
  SAY(verdict, "The damage of %s against %s armour is %s.", "El daño de %s contra una armadura de %s es %s.",
      word(verdict, elements, given[0]), word(verdict, elements, given[1]), number(damage).text);
}

static void reward(const double *given, Verdict *verdict) {
  skm_reward prize = skm_rule_reward(given[0], given[1]);
  skm_put_format(verdict->result, "{\"stars\": %d, \"gold\": %d}", prize.stars, prize.gold);
  SAY(verdict, "The reward is %d star%s and %d gold.", "La recompensa es de %d estrella%s y %d de oro.",
      prize.stars, prize.stars == 1 ? "" : "s", prize.gold);
}

const BookRule skm_rule_book[RULES] = {
    {{"life-status", "evaluarEstadoVida"}, life_status, {{{"HP", "VIDA"}, &signed_amount}}},
    {{"can-drink", "verificarUsoPocion"},
     can_drink,
     {{{"HP", "VIDA"}, &signed_amount}, {{"MAX_HP", "VIDA_MÁXIMA"}, &maximum}}},
    {{"dodge", "evaluarEsquiva"},
     dodge,
     {{{"CHANCE", "PROBABILIDAD"}, &percent}, {{"ROLL", "TIRADA"}, &percent}}},
    {{"cast", "verificarManaHechizo"}, cast, {{{"MANA", "MANÁ"}, &amount}, {{"COST", "COSTE"}, &amount}}},
    {{"elemental-damage", "calcularDanioElemental"},
     elemental_damage,
     {{{"ATTACKING", "ATACANTE"}, &element},
      {{"DEFENDING", "DEFENSOR"}, &element},
      {{"DAMAGE", "DAÑO"}, &amount}}},
    {{"critical-damage", "calcularDanioCritico"},
     critical_damage,
     {{{"DAMAGE", "DAÑO"}, &amount}, {{"CHANCE", "PROBABILIDAD"}, &percent}, {{"ROLL", "TIRADA"}, &d100}}},
    {{"shield", "mitigarDanioEscudo"},
     shield,
     {{{"DAMAGE", "DAÑO"}, &amount}, {{"SHIELD", "ESCUDO"}, &amount}}},
    {{"loot-rarity", "clasificarRarezaLoot"}, loot_rarity, {{{"DROP_RATE", "PROBABILIDAD"}, &percent}}},
    {{"status-effect", "procesarEstadoAlterado"},
     status_effect,
     {{{"STATUS", "ESTADO"}, &ailment}, {{"HP", "VIDA"}, &signed_amount}}},
    {{"parry", "evaluarParry"},
     parry,
     {{{"WINDOW", "VENTANA"}, &amount}, {{"FRAME", "FRAME"}, &signed_amount}}},
    {{"lifesteal", "aplicarRoboDeVida"},
     lifesteal,
     {{{"DAMAGE", "DAÑO"}, &amount},
      {{"PERCENT", "PORCENTAJE"}, &percent},
      {{"HP", "VIDA"}, &signed_amount},
      {{"MAX_HP", "VIDA_MÁXIMA"}, &maximum}}},
    {{"dungeon-access", "verificarAccesoMazmorra"},
     dungeon_access,
     {{{"LEVEL", "NIVEL"}, &amount},
      {{"LEVEL_NEEDED", "NIVEL_REQUERIDO"}, &amount},
      {{"HAS_KEY", "TIENE_LLAVE"}, &truth}}},
    {{"weapon-price", "calcularPrecioArma"},
     weapon_price,
     {{{"PRICE", "PRECIO"}, &amount}, {{"RANK", "RANGO"}, &customer}}},
    {{"pvp-rank", "obtenerRangoPVP"}, pvp_rank, {{{"ELO", "ELO"}, &amount}}},
    {{"fall-damage", "calcularDanioCaida"},
     fall_damage,
     {{{"METRES", "METROS"}, &amount}, {{"FEATHER_BOOTS", "BOTAS_DE_PLUMA"}, &truth}}},
    {{"can-equip", "puedeEquiparArma"},
     can_equip,
     {{{"CLASS", "CLASE"}, &wielder}, {{"WEAPON", "ARMA"}, &weapon}}},
    {{"boss-phase", "determinarFaseJefe"},
     boss_phase,
     {{{"HP", "VIDA"}, &signed_amount}, {{"MAX_HP", "VIDA_MÁXIMA"}, &maximum}}},
    {{"stealth", "evaluarDeteccionSigilo"},
     stealth,
     {{{"METRES", "METROS"}, &amount}, {{"CROUCHING", "AGACHADO"}, &truth}, {{"LIGHT", "LUZ"}, &percent}}},
    {{"armor-effect", "calcularEfectividadDefensa"},
     armor_effect,
     {{{"ATTACKING", "ATACANTE"}, &element},
      {{"ARMOR", "ARMADURA"}, &element},
      {{"DAMAGE", "DAÑO"}, &amount}}},
    {{"reward", "calcularRecompensaFinal"},
     reward,
     {{{"SECONDS", "SEGUNDOS"}, &amount}, {{"OBJECTIVES", "OBJETIVOS"}, &amount}}},
};
