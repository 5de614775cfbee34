"""Results. Their fields are those of the command line's JSON, all of which is in `json`.

A figure that was skipped or has no meaning is None.
"""
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, Dict, List, Optional, Tuple, Union

if TYPE_CHECKING:
    import pandas

Json = Dict[str, Any]
Interval = Tuple[float, float]
Values = Dict[str, Union[float, str]]


def _whole() -> Any:
    return field(default_factory=dict, repr=False, compare=False)


@dataclass(frozen=True)
class Move:
    """`action` is None for a pass, and `target` for a group or a random target."""

    action: Optional[str] = None
    target: Optional[str] = None
    fighter: Optional[str] = None
    mix: List[Json] = field(default_factory=list)


@dataclass(frozen=True)
class Mean:
    mean: Optional[float] = None
    if_win: Optional[float] = None
    error: Optional[float] = None


@dataclass(frozen=True)
class Wave:
    reached: float
    measures: Dict[str, Mean] = field(default_factory=dict)


@dataclass(frozen=True)
class Fate:
    survives: float


@dataclass(frozen=True)
class Share:
    """The chance that a fight ends with this value, and that it does so in a win."""

    value: float
    chance: float
    win: float


@dataclass(frozen=True)
class Worth:
    stat: str
    value: float
    step: float
    change: Optional[float] = None
    interval: Optional[Interval] = None


@dataclass(frozen=True)
class Details:
    exact: bool
    rounds: List[Share] = field(default_factory=list)
    measures: Dict[str, List[Share]] = field(default_factory=dict)
    fighters: Dict[str, Json] = field(default_factory=dict)
    worth: List[Worth] = field(default_factory=list)


@dataclass(frozen=True)
class Odds:
    """`error` is a true bound if the fight was solved, and else half the width of the 95% interval."""

    method: str
    win: float = float("nan")
    loss: Optional[float] = None
    draw: Optional[float] = None
    error: Optional[float] = None
    interval: Optional[Interval] = None
    states: int = 0
    fights: int = 0
    bound: Optional[str] = None
    goal: Optional[Mean] = None
    rounds: Optional[Mean] = None
    waves: List[Wave] = field(default_factory=list)
    measures: Dict[str, Mean] = field(default_factory=dict)
    fighters: Dict[str, Fate] = field(default_factory=dict)
    opening: Optional[Move] = None
    details: Optional[Details] = None
    note: Optional[str] = None
    caveats: List[str] = field(default_factory=list)
    text: str = field(default="", repr=False, compare=False)
    json: Json = _whole()

    def __str__(self) -> str:
        return self.text.rstrip() or repr(self)

    def _repr_html_(self) -> Optional[str]:
        if not self.text:
            return None
        parts = [("win", self.win, "#0072b2"), ("draw", self.draw, "#999999"), ("loss", self.loss, "#d55e00")]
        bar = "".join(f'<div title="{name}" style="width:{share:.2%};background:{colour}"></div>'
                      for name, share, colour in parts if share)
        frame = "display:flex;height:1.4em;max-width:36em;border-radius:4px;overflow:hidden;background:#8883"
        return f'<div aria-hidden="true" style="{frame}">{bar}</div><pre>{escape(str(self))}</pre>'


@dataclass(frozen=True)
class Point(Odds):
    """One version of a fight. If it could not be worked out, `failure` says why and `win` is NaN."""

    values: Values = field(default_factory=dict)
    hero: Optional[str] = None
    monster: Optional[str] = None
    failure: Optional[str] = None


def _frame(points: List[Point], caveats: List[str]) -> "pandas.DataFrame":
    import pandas

    def row(point: Point) -> Json:
        pair: Json = {"hero": point.hero, "monster": point.monster}
        return {**(point.values or pair), "win": point.win, "loss": point.loss, "draw": point.draw,
                "error": point.error, "method": point.method, "rounds": point.rounds and point.rounds.mean,
                **({"goal": point.goal.mean} if point.goal else {}),
                **{f"measures.{name}": measure.mean for name, measure in point.measures.items()}}

    frame = pandas.DataFrame([row(point) for point in points])
    frame.attrs["caveats"] = caveats
    return frame


@dataclass(frozen=True)
class Breakpoint:
    name: str
    from_: Union[float, str]
    to: Union[float, str]
    change: float


@dataclass(frozen=True)
class Sweep:
    vary: List[str]
    points: List[Point]
    failed: int
    breakpoints: List[Breakpoint] = field(default_factory=list)
    caveats: List[str] = field(default_factory=list)
    json: Json = _whole()

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each point. It needs pandas."""
        return _frame(self.points, self.caveats)


@dataclass(frozen=True)
class Standing:
    fighter: str
    elo: Optional[float] = None
    rank: Optional[str] = None
    score: Optional[float] = None


@dataclass(frozen=True)
class Matchups:
    matchups: List[Point]
    ratings: List[Standing]
    failed: int
    caveats: List[str] = field(default_factory=list)
    json: Json = _whole()

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each pair. It needs pandas."""
        return _frame(self.matchups, self.caveats)


@dataclass(frozen=True)
class Tuning(Point):
    """The odds at the value that meets the target, or else comes nearest."""

    met: bool = False
    monotone: bool = False
    neighbours: List[Point] = field(default_factory=list)


@dataclass(frozen=True)
class Difference:
    a: Optional[float] = None
    b: Optional[float] = None
    change: Optional[float] = None
    interval: Optional[Interval] = None
    significant: bool = False


@dataclass(frozen=True)
class Comparison:
    win: Difference
    goal: Optional[Difference] = None
    loss: Optional[Difference] = None
    draw: Optional[Difference] = None
    rounds: Optional[Difference] = None
    measures: Dict[str, Difference] = field(default_factory=dict)
    caveats: List[str] = field(default_factory=list)
    json: Json = _whole()


@dataclass(frozen=True)
class Check:
    passed: bool
    messages: List[Json]
    ranges: List[Json]
    caveats: List[str] = field(default_factory=list)
    json: Json = _whole()


@dataclass(frozen=True)
class Mistake:
    fighter: str
    text: str
    cost: float
    if_: Optional[str] = None
    played: Optional[str] = None
    better: Optional[str] = None


@dataclass(frozen=True)
class Strategy:
    """`tactics` holds the distilled lists, as `Fight.edit(rules=...)` takes them."""

    who: str
    best: Odds
    random: Odds
    written: Optional[Odds] = None
    distilled: Optional[Odds] = None
    mistakes: Optional[List[Mistake]] = None
    tactics: Dict[str, str] = field(default_factory=dict)
    caveats: List[str] = field(default_factory=list)
    json: Json = _whole()


@dataclass(frozen=True)
class Fighter:
    """One of those who fight. A stat that is always 0 is left out."""

    name: str
    definition: str
    side: str
    wave: int
    tactics: str
    actions: List[str]
    stats: Dict[str, float]


@dataclass(frozen=True)
class Choice:
    index: int
    label: str
    action: Optional[str] = None
    target: Optional[str] = None


@dataclass(frozen=True)
class Status:
    name: str
    stacks: int
    turns: int


@dataclass(frozen=True)
class FighterState:
    name: str
    side: str
    stands: bool
    presence: str
    position: int
    delay: Optional[int]
    cards: Optional[Dict[str, Dict[str, int]]]
    hp: float
    max_hp: float
    stats: Dict[str, float]
    statuses: List[Status]
    cooldowns: Dict[str, int]
    json: Json = _whole()


@dataclass(frozen=True)
class State:
    """`outcome` is "open", "win", "loss" or "draw". `waits` says that a person has to choose now."""

    outcome: str
    round: int
    wave: int
    chooser: Optional[str]
    prompt: Optional[str]
    question: str
    window: Optional[Json]
    waits: bool
    choices: List[Choice]
    fighters: List[FighterState]
    shared: Dict[str, float]
    json: Json = _whole()


@dataclass(frozen=True)
class Line:
    """`depth` is 0 for a round, a wave or the end, 1 for a move, and 2 for a move's effect."""

    kind: str
    depth: int
    fighter: Optional[str]
    text: str
    why: str


@dataclass(frozen=True)
class Step:
    events: List[Json]
    story: List[Line]

    def __str__(self) -> str:
        return "\n".join("  " * line.depth + line.text for line in self.story)


@dataclass(frozen=True)
class Rating:
    """What a move is worth to the side that makes it, and how much worse than the best move it is."""

    chance: float
    cost: float
    estimated: bool
    action: Optional[str] = None
    target: Optional[str] = None
    goal: Optional[float] = None
    mix: Optional[float] = None
    json: Json = _whole()


@dataclass(frozen=True)
class ReviewedMove:
    round: int
    fighter: str
    made: Rating
    best: Rating


@dataclass(frozen=True)
class Review:
    choices: int
    judged: int
    estimated: bool
    mistakes: List[ReviewedMove]
    json: Json = _whole()


@dataclass(frozen=True)
class RollValue:
    value: float
    chance: float
    at_least: float


@dataclass(frozen=True)
class Roll:
    mean: float
    deviation: float
    values: List[RollValue]


@dataclass(frozen=True)
class Imported:
    files: Dict[str, str] = field(repr=False)
    omissions: List[str]
