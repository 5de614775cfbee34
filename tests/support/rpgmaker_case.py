"""What the tests of the RPG Maker importer share: a project, and the odds of its first troop."""
import json

import rpgmaker_project as rm
from harness import ProgramTest
from rpgmaker_project import Project, pattern


class ImportTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.game = Project()
        self.flags = []  # for the import

    def imported(self, *flags):
        """Unless the test made them, the party is one usual hero and the troop is every enemy."""
        if not self.game.party:
            self.game.hero()
        if len(self.game.tables["Troops"]) == 1:
            self.game.troop(*range(1, len(self.game.tables["Enemies"])))
        self.game.save(self.folder / "game" / "data")
        return self.skirmish("import", "rpgmaker", "game", "--troop", 1, "-o", "troop.yaml",
                             *self.flags, *flags)

    def odds(self, rounds, measures, *flags, fights=20):
        self.imported()
        fight = dict(include="troop.yaml", max_rounds=rounds, measures=measures)
        self.write("fight.json", json.dumps(fight))
        result = self.skirmish("odds", "fight.json", "--simulate", "--fights", fights, "--json", *flags)
        self.assertNotIn("troop.yaml", result.err)
        return json.loads(result.out)

    def after(self, rounds, formula, expected, *flags, within=0):
        odds = self.odds(rounds, {"it": formula}, *flags, fights=20000 if within else 20)
        mean = odds["measures"]["it"]["mean"]
        self.assertAlmostEqual(mean, expected, delta=within + 1e-9, msg=f"{formula} after {rounds} rounds")

    def opening(self, skill):
        """A pattern for the first round only, in MV."""
        return pattern(skill, 9, rm.ON_TURN, 0, 0)

    def inflicts(self, state, **fields):
        return self.game.skill("Hex", effects=[(rm.ADD_STATE, state, 1, 0)], **fields)
