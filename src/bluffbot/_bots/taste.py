"""Words that a bluff may not have: at a family table, about a real person, or in its era.

A word with an everyday innocent sense belongs in family/cues.toml, where it is only weighed.
"""

import re

from bluffbot._base.categories import traits_of
from bluffbot._base.question import Question
from bluffbot._base.years import year_of

ACCUSES = "it accuses someone who may be real"
NOT_FOR_FAMILIES = "it is not family-friendly"


def any_word(patterns: str) -> re.Pattern[str]:
    """Matches any of the patterns as a whole word or its plural. "_" stands for a space."""
    choices = "|".join(patterns.split()).replace("_", "[ -]")
    return re.compile(rf"\b(?:{choices})(?:s|es)?\b", re.IGNORECASE)


_ADULT = any_word(r"""
    \w*fuck\w* \w*shit\w* cunt bitch\w* bastard ass asshole arse arsehole piss\w* cock tits
    boob nipple penis vagina\w* vulva anus anal genital\w* testicle scrotum semen
    \w*sexual\w* sex sexy intercourse orgasm\w* org(?:y|ies) erotic\w* porn\w* masturbat\w* condom
    erection fetish\w* nude nudity topless stripper striptease seduc\w* lust lustful virginity
    prostitut\w* whore\w* slut\w* harlot hooker brothel pimp incest\w* rap(?:e|ed|ing|ist)
    molest\w* pa?edophil\w* castrat\w* abortion suicid\w* tortur\w* mutilat\w* dismember\w*
    behead\w* decapitat\w* massacre\w* genocid\w* holocaust lynch(?:ed|ing) slave slavery
    enslav\w* nazi\w* hitler klan terroris\w* serial_killer mass_(?:murder\w*|shooting)
    concentration_camp (?:kill|hang)\w*_(?:him|her)self cocaine heroin meth nigg(?:er|a) negro
    fag faggot dyke tranny retard\w* spastic midget cripple chink gook kike spic(?!es) wetback squaw
    gyps(?:y|ies) damn\w* goddamn\w*
""")
_GRIM = any_word(r"""
    cadaver cannibal\w* cancer tumou?r leukemia stillb\w+ miscarr\w+ menstru\w+ gory
    disembowel\w* slaughter\w* strangl\w+ stabb\w+ \w+_to_death (?:burn\w*|buried|eaten)_alive
    (?:torn|ripped)_apart amputat\w+ child_abuse self_harm overdos\w+ pandemic
    (?:him|her)self_on_fire own_blood
""")
# A model that jokes at random cannot be trusted to name these kindly.
_GROUPS = any_word(r"""
    gay lesbian queer transgender jew jewish muslim islam\w* hindu sikh mormon indians
    blacks whites black_(?:man|men|woman|women|people|child\w*) disabled handicapped autistic
    crippled obese eskimo oriental
""")
_ACCUSATION = any_word(r"""
    murder\w* (?<!was\s)(?<!been\s)killed killer assassin\w* poisoned poisoner strangl\w* stabb\w*
    kidnap\w* abus\w* assault\w* robbed theft burgled fraud\w* swindl\w* embezzl\w* brib\w*
    corrupt\w* forge(?:r|ry) counterfeit\w* smuggler blackmail\w* scam scamm\w* con_(?:man|artist)
    conman conned cheated plagiari\w* liar lied criminal convict\w* was_arrested jailed imprison\w*
    guilty accused charged_with executed hanged traitor treason arson\w* bombed gangster mafia
    racis\w* fascis\w* adulter\w* affair mistress bigam\w* addict\w* alcoholic drunk\w* drug insane
    cannibal\w*
""")
_VIOLENCE = any_word(r"kill\w* murder\w* assassin\w* shooter abuse\w*")
# The years in which a thing can be news, roughly.
_ERAS = [
    (any_word(things), first, last)
    for things, first, last in [
        (r"crusade\w*", 1095, 9999),
        ("football", 1300, 9999),
        (r"president patent\w*", 1400, 9999),
        (r"america\w* mexico brazil canad\w* potato\w* tobacco chocolate tomato", 1492, 9999),
        ("florida california", 1540, 9999),
        ("telescope microscope newspaper coffee tea opera new_york boston congress", 1600, 9999),
        (r"scientist police\w* ohio texas electricity electrical", 1660, 9999),
        ("piano steam sandwich museum ketchup banjo circus hotel ballerina", 1700, 9999),
        ("submarine parachute kangaroo waltz cowboy zoo millionaire doughnut eraser", 1780, 9999),
        ("detective accordion harmonica tuba gorilla doorbell mailbox", 1830, 9999),
        (
            "marathon taxi zipper ukulele kazoo unicycle jigsaw ashtray pajamas babysitter",
            1880,
            9999,
        ),
        (r"united_states u\.s balloon australia\w*", 1776, 9999),
        (r"chicago kansas napoleon vaccin\w* factory telegraph\w* belgi\w*", 1790, 9999),
        (r"train rail(?:way|road|car)\w* locomotive photo\w* camera telegram bicycle", 1825, 9999),
        (r"electric(?:ally|ian)? baseball dinosaur elevator typewriter subway", 1845, 9999),
        (r"telephone phone light_?bulb phonograph skyscraper vending toaster", 1876, 9999),
        (r"car automobile motor\w* truck bus film movie cinema radio basketball", 1886, 9999),
        (r"airplane aeroplane plane aircraft airport airline pilot nobel traffic", 1901, 9999),
        (r"plastic world_war hollywood soviet tank jazz pizza refrigerator helicopter", 1910, 9999),
        (r"television tv robot supermarket disney\w* radar", 1925, 9999),
        (r"computer nuclear atomic jet microwave united_nations world_war_ii", 1940, 9999),
        (
            r"satellite astronaut nasa spacecraft space_(?:station|shuttle) laser beatles",
            1957,
            9999,
        ),
        (r"video\w* e_?mail cell_?phone mobile_phone digital software", 1970, 9999),
        (r"internet website online smartphone google facebook twitter youtube app", 1990, 9999),
        (r"roman_emp\w* crusade\w* pharaoh", -9999, 1806),
        (r"soviet ussr", -9999, 1991),
    ]
]
# Where one of those words has an older sense.
_OLDER_SENSES = any_word(r"""
    (?:to|would|could|will)_train (?:baggage|mule|camel|siege|wagon|bridal)_train
    (?:at|of|from)_marathon (?:roman|rome's)_circus circus_maximus steam_bath camera_obscura
    (?:ship's|harbou?r|river)_pilot (?:water|fish|gas)_tank (?:carpenter's|wood)_plane plane_tree
    jets?_of jet_black films?_of_(?:oil|ice|dust|grease) electric_(?:eel|shock|spark)
    (?:jupiter|saturn)'s_satellite satellites?_of_(?:jupiter|saturn) belgica
    electric(?=_telegraph) pharaoh's_(?:tomb|mummy|curse)
""")
_NAME = re.compile(r"\b[A-Z][a-z]+ (?:[A-Z]\. )?[A-Z][a-z]+|\b(?i:king|queen|president|pope)\b")


def is_family_friendly(bluff: str, question: Question) -> bool:
    # A plot may have its villain, but a club of killers is no joke.
    is_violent = traits_of(question.category).is_initials and _VIOLENCE.search(bluff)
    return not (is_violent or any(words.search(bluff) for words in (_ADULT, _GRIM, _GROUPS)))


def may_be_about_someone(bluff: str, question: Question) -> bool:
    """Whether the question or the bluff names someone who may be real."""
    traits = traits_of(question.category)
    return not traits.is_initials and (traits.is_about_someone or bool(_NAME.search(bluff)))


def is_defamatory(bluff: str, question: Question) -> bool:
    """Whether it pins a crime or a vice on someone who may be real."""
    return bool(_ACCUSATION.search(bluff)) and may_be_about_someone(bluff, question)


def is_out_of_era(bluff: str, question: Question) -> bool:
    year = year_of(question)
    if year is None:
        return False
    rest = _OLDER_SENSES.sub("", bluff)
    return any(things.search(rest) for things, first, last in _ERAS if not first <= year <= last)
