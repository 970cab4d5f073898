"""The supersenses of STREUSLE: WordNet's for nouns and verbs, and SNACS 2.6 for prepositions."""

UNKNOWN = "??"
"""For a noun, verb or preposition whose supersense is not known."""
IDIOMATIC_POSSESSIVE = "`$"
"""For the possessive in an idiom such as *try one's best*."""

_NOUNS = """ACT ANIMAL ARTIFACT ATTRIBUTE BODY COGNITION COMMUNICATION EVENT FEELING FOOD GROUP
LOCATION MOTIVE NATURALOBJECT OTHER PERSON PHENOMENON PLANT POSSESSION PROCESS QUANTITY RELATION
SHAPE STATE SUBSTANCE TIME"""
_VERBS = """body change cognition communication competition consumption contact creation emotion
motion perception possession social stative"""
_KINDS_OF_ROLE = {
    "Circumstance": "Explanation Locus Manner Means Path Temporal",
    "Explanation": "Purpose",
    "Locus": "Goal Source",
    "Path": "Direction Extent",
    "Temporal": "Duration Frequency Interval Time",
    "Time": "EndTime StartTime",
    "Participant": """Ancillary Beneficiary Causer Cost Experiencer Force Instrument Originator
        Recipient Stimulus Theme""",
    "Force": "Agent",
    "Theme": "Topic",
    "Configuration": """Characteristic ComparisonRef Ensemble Gestalt Identity SetIteration
        SocialRel Species""",
    "Characteristic": "OrgMember PartPortion Possession QuantityValue",
    "PartPortion": "Stuff",
    "QuantityValue": "Approximator",
    "Gestalt": "Org Possessor QuantityItem Whole",
}
_SCENE_ROLES_ONLY = """Ensemble Experiencer Org OrgMember Originator QuantityValue Recipient
SocialRel Stimulus"""
_RELATED_FUNCTIONS = {
    "p.Circumstance": ("p.Locus", "p.Path"),
    "p.Locus": ("p.Goal", "p.Source"),
    "p.Goal": ("p.Locus",),
    "p.Characteristic": ("p.Stuff",),
    **dict.fromkeys(("p.Org", "p.QuantityItem", "p.Whole"), ("p.Gestalt",)),
}
"""The functions that a scene role may have although they are above or below it."""


def _prefixed(prefix: str, names: str) -> set[str]:
    return {prefix + name for name in names.split()}


_PARENTS = {
    kind: f"p.{role}" for role, kinds in _KINDS_OF_ROLE.items() for kind in _prefixed("p.", kinds)
}
NEVER_FUNCTIONS = _prefixed("p.", _SCENE_ROLES_ONLY)
SUPERSENSES = {
    *_prefixed("n.", _NOUNS),
    *_prefixed("v.", _VERBS),
    *_PARENTS,
    *_PARENTS.values(),
    UNKNOWN,
    IDIOMATIC_POSSESSIVE,
}


def has_function(supersense: str) -> bool:
    return supersense.startswith("p.") or supersense == IDIOMATIC_POSSESSIVE


def can_be_construed(scene_role: str, function: str) -> bool:
    """With a few exceptions, neither may be a kind of the other."""
    related = _is_kind_of(scene_role, function) or _is_kind_of(function, scene_role)
    return not related or function in _RELATED_FUNCTIONS.get(scene_role, ())


def _is_kind_of(role: str, other: str) -> bool:
    return role in _PARENTS and (_PARENTS[role] == other or _is_kind_of(_PARENTS[role], other))
