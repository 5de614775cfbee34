"""Builds small RPG Maker projects for tests, with the fields that the importer reads."""
import json

(ELEMENT_RATE, DEBUFF_RATE, STATE_RATE, RESIST) = (11, 12, 13, 14)
(PARAM, EX, SP) = (21, 22, 23)
(ATTACK_ELEMENT, ATTACK_STATE, ATTACK_SPEED, ATTACK_TIMES, ATTACK_SKILL) = (31, 32, 33, 34, 35)
(SKILL_TYPE, SEAL_TYPE, ADD_SKILL, SEAL_SKILL) = (41, 42, 43, 44)
(WEAPON_TYPE, ARMOR_TYPE, SEAL_EQUIP, SLOT_TYPE, ACTION_PLUS, FLAG) = (51, 52, 54, 55, 61, 62)
(MHP, MMP, ATK, DEF, MAT, MDF, AGI, LUK) = range(8)
(HIT, EVA, CRI, CEV, MEV, MRF, CNT, HRG, MRG, TRG) = range(10)
(TGR, GRD, REC, PHA, MCR, TCR, PDR, MDR) = range(8)
(RECOVER_HP, RECOVER_MP, GAIN_TP, ADD_STATE, REMOVE_STATE) = (11, 12, 13, 21, 22)
(BUFF, DEBUFF, REMOVE_BUFF, ESCAPE, GROW, COMMON_EVENT) = (31, 32, 33, 41, 42, 44)
(FOE, ALL_FOES, TWO_RANDOM_FOES, FRIEND, FALLEN_FRIEND, USER, EVERYONE) = (1, 2, 4, 7, 9, 11, 14)
(CERTAIN, PHYSICAL, MAGICAL) = range(3)
(NO_DAMAGE, HP_DAMAGE, MP_DAMAGE, HP_RECOVER, MP_RECOVER, HP_DRAIN, MP_DRAIN) = range(7)
(NEVER, AFTER_ACTION, WITH_ROUND) = range(3)
(ALWAYS, ON_TURN, ON_HP, ON_MP, ON_STATE, ON_LEVEL, ON_SWITCH) = range(7)
(ONCE, EACH_TURN, EACH_MOMENT) = range(3)
(SAY, CHOICES, BRANCH, EXIT, CALL, SWITCH, VARIABLE, PARTY) = (101, 102, 111, 115, 117, 121, 122, 129)
(BATTLE, ACTOR_HP, ACTOR_STATE, ACTOR_RECOVER) = (301, 311, 313, 314)
(ENEMY_HP, ENEMY_MP, ENEMY_STATE, APPEAR, TRANSFORM, FORCE, ABORT) = (331, 332, 333, 335, 336, 339, 340)
(GAME_OVER, SCRIPT, WHEN, ELSE) = (353, 355, 402, 411)
LEVELS = 10
TABLES = "Actors Classes Skills Items Weapons Armors Enemies Troops States CommonEvents".split()


def traits_of(triples):
    return [dict(code=code, dataId=id, value=value) for code, id, value in triples]


def params_of(**values):
    return [values.get(name, 0) for name in "mhp mmp atk defence mat mdf agi luk".split()]


def pattern(skill, rating=5, condition=ALWAYS, first=0, second=0):
    return dict(skillId=skill, rating=rating, conditionType=condition, conditionParam1=first,
                conditionParam2=second)


def commands(items, indent=0):
    """An item is a command's code and parameters, or a list, which is the block under the command before."""
    listed = []
    for item in items:
        listed += (commands(item, indent + 1) if isinstance(item, list) else
                   [dict(code=item[0], indent=indent, parameters=list(item[1:]))])
    return [*listed, dict(code=0, indent=indent, parameters=[])]


def page(*items, span=ONCE, ending=False, turn=None, enemy=None, actor=None, switch=None):
    """`turn` is a first turn and a period. `enemy` and `actor` are who, and at what percentage of its hp."""
    conditions = dict(turnEnding=ending, switchValid=bool(switch), switchId=switch or 1)
    for kind, given, keys in (("turn", turn, "A B"), ("enemy", enemy, "Index Hp"), ("actor", actor, "Id Hp")):
        conditions[f"{kind}Valid"] = bool(given)
        conditions.update({kind + key: value for key, value in zip(keys.split(), given or (0, 0))})
    return dict(conditions=conditions, span=span, list=commands(items))


class Project:
    """Starts with Attack, Guard, Knockout and the Guard state. Each method adds an entry and gives its ID."""

    def __init__(self, mz=False, attack="a.atk", variance=0):
        self.tables = {name: [None] for name in TABLES}
        self.party, self.maps = [], []
        self.system = dict(gameTitle="Lantern Keep", partyMembers=self.party, optSlipDeath=False,
                           equipTypes=["", "Weapon", "Shield", "Body"], skillTypes=["", "Magic"],
                           elements=["", "Physical", "Fire", "Ice"], **({"battleSystem": 0} if mz else {}))
        self.skill("Attack", attack, hitType=PHYSICAL, element=-1, critical=True, variance=variance,
                   stypeId=0, effects=[(ADD_STATE, 0, 1, 0)])
        self.skill("Guard", scope=USER, speed=2000, stypeId=0, effects=[(ADD_STATE, 2, 1, 0)])
        self.state("Knockout", restriction=4)
        self.state("Guard", [(FLAG, 1, 0)], WITH_ROUND, removeByRestriction=True)

    def add(self, table, name, **fields):
        id = len(self.tables[table])
        self.tables[table].append({"id": id, "name": name, **fields})
        return id

    def skill(self, name, formula=None, kind=HP_DAMAGE, element=0, variance=0, critical=False, effects=(),
              table="Skills", **fields):
        damage = dict(type=NO_DAMAGE if formula is None else kind, formula=formula or "", elementId=element,
                      variance=variance, critical=critical)
        usual = dict(occasion=1, scope=FOE, hitType=CERTAIN, tpGain=0, speed=0, repeats=1, successRate=100)
        usual.update(dict(consumable=True) if table == "Items" else
                     dict(stypeId=1, requiredWtypeId1=0, requiredWtypeId2=0, mpCost=0, tpCost=0))
        listed = [dict(zip(("code", "dataId", "value1", "value2"), effect)) for effect in effects]
        return self.add(table, name, damage=damage, effects=listed, **{**usual, **fields})

    def state(self, name, traits=(), removal=NEVER, turns=(1, 1), **fields):
        usual = dict(restriction=0, removeByDamage=False, chanceByDamage=100, removeByRestriction=False)
        return self.add("States", name, traits=traits_of(traits), autoRemovalTiming=removal,
                        minTurns=turns[0], maxTurns=turns[1], **{**usual, **fields})

    def weapon(self, name, traits=(), kind=1, price=0, **params):
        return self.add("Weapons", name, price=price, etypeId=1, wtypeId=kind, traits=traits_of(traits),
                        params=params_of(**params))

    def armor(self, name, traits=(), kind=1, slot=2, **params):
        return self.add("Armors", name, etypeId=slot, atypeId=kind, traits=traits_of(traits),
                        params=params_of(**params))

    def hero(self, name="Hero", traits=(), equips=(), learns=(), growth=0, **params):
        """Joins the party. It never misses, and acts before an enemy, unless told otherwise."""
        start = params_of(**{**dict(mhp=1000, mmp=50, atk=10, defence=4, agi=100, luk=1), **params})
        curves = [[round(value * (1 + growth * (level - 1))) for level in range(LEVELS + 1)]
                  for value in start]
        usual = [(EX, HIT, 1), (WEAPON_TYPE, 1, 0), (ARMOR_TYPE, 1, 0), (SKILL_TYPE, 1, 0)]
        job = self.add("Classes", f"{name} class", traits=traits_of(usual), params=curves,
                       expParams=[30, 20, 30, 30],
                       learnings=[dict(level=level, skillId=skill) for level, skill in learns])
        id = self.add("Actors", name, classId=job, initialLevel=1, maxLevel=LEVELS, equips=list(equips),
                      traits=traits_of(traits))
        self.party.append(id)
        return id

    def enemy(self, name="Foe", actions=(), traits=(), exp=0, **params):
        """An action is a pattern, or a skill's ID."""
        values = params_of(**{**dict(mhp=1000, mmp=50, atk=20, defence=6, agi=20, luk=1), **params})
        return self.add("Enemies", name, exp=exp, params=values, traits=traits_of([(EX, HIT, 1), *traits]),
                        actions=[pattern(it) if isinstance(it, int) else it for it in actions])

    def troop(self, *enemies, name="Troop", pages=()):
        """A negative ID is a hidden member."""
        return self.add("Troops", name, members=[dict(enemyId=abs(id), hidden=id < 0) for id in enemies],
                        pages=list(pages))

    def common_event(self, *items):
        return self.add("CommonEvents", "Event", list=commands(items))

    def map(self, name, encounters=(), events=()):
        """An encounter is a troop and its weight. An event is a list of commands."""
        self.maps.append((name, dict(
            encounterStep=30, encounterList=[dict(troopId=id, weight=weight) for id, weight in encounters],
            events=[None, *(dict(pages=[dict(list=commands(items))]) for items in events)])))

    def save(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "System.json").write_text(json.dumps(self.system) + "\n")
        for id, (_, content) in enumerate(self.maps, 1):
            (folder / f"Map{id:03}.json").write_text(json.dumps(content))
        if self.maps:
            infos = [dict(name=name, order=order) for order, (name, _) in enumerate(self.maps)]
            (folder / "MapInfos.json").write_text(json.dumps([None, *infos]))
        for name, entries in self.tables.items():
            (folder / f"{name}.json").write_text("[\n" + ",\n".join(map(json.dumps, entries)) + "\n]\n")
