"""Turns a report into lower-case sentences in which names, scores and numbers are marks such as <home>."""

import re

WORDS = {
    "en": "zero one two three four five six seven eight nine ten",
    "nl": "nul één twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien "
    "zestien zeventien achttien negentien twintig",
}
ORDINALS = {
    "en": "- first second third fourth fifth sixth seventh eighth ninth tenth",
    "nl": "- eerste tweede derde vierde vijfde zesde zevende achtste negende tiende elfde twaalfde",
}
DAYS = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "nl": "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
}
DUTCH = dict(
    pair.split("=")
    for pair in re.split(
        r",\s+",
        """Albania=Albanië, Argentina=Argentinië, Australia=Australië, Austria=Oostenrijk, Belgium=België,
        Brazil=Brazilië, Croatia=Kroatië, Czech Republic=Tsjechië, Denmark=Denemarken, Egypt=Egypte,
        England=Engeland, France=Frankrijk, Georgia=Georgië, Germany=Duitsland, Hungary=Hongarije,
        Iceland=IJsland, Italy=Italië, Morocco=Marokko, Netherlands=Nederland, Poland=Polen,
        North Macedonia=Noord-Macedonië, Romania=Roemenië, Russia=Rusland, Saudi Arabia=Saoedi-Arabië,
        Scotland=Schotland, Serbia=Servië, Slovakia=Slowakije, Slovenia=Slovenië, South Korea=Zuid-Korea,
        Spain=Spanje, Sweden=Zweden, Switzerland=Zwitserland, Tunisia=Tunesië, Turkey=Turkije,
        Ukraine=Oekraïne""",
    )
)
DESCRIPTIONS = {
    "home": "the hosts|the home side|de thuisploeg|de thuisclub|de gastheren",
    "away": "the visitors|the away side|de bezoekers|de gasten|de uitploeg",
    "ours": "our side|our team|our own|onze ploeg|ons team|onze eigen|onze kant",
}
BEFORE_A_NAME = (
    "(?:Substitute|Referee|Late|Invaller|Scheidsrechter|Treffer|Strafschop|Dankzij|Vooral|Voor|Op|Ook) "
)
ROLES = {
    "goalkeeper": "the goalkeeper|de doelman",
    "defender": "the defender|de verdediger",
    "midfielder": "the midfielder|de middenvelder",
    "attacker": "the forward|de aanvaller",
    "substitute": "the substitute|de invaller",
}


def spellings(who):
    """A surname, alone or after what the file gives as first names."""
    surname = re.sub(r"^\w{1,2}\. ", "", who.shown)
    names = {who.shown, surname}
    given = who.full.split()
    if surname != who.shown and who.full[:1] not in ("", " "):
        names |= {" ".join([*given[:count], surname]) for count in (1, 2)}
    if who.full == who.shown and len(given) > 1:
        names.add(" ".join(given[1:]))
    return names | {name[0].upper() + name[1:] for name in names}


def marks(facts, audience, language):
    """Every name that the source allows, with its mark. A surname may stand for several people."""
    people = {}
    for index, who in enumerate(facts.people):
        for name in spellings(who):
            people.setdefault(name, []).append(str(index))
    known = {name: f"<p{'/'.join(indices)}>" for name, indices in people.items()}
    competition, *places = facts.places
    known |= {place: "<venue>" for place in places if place}
    other_names = re.sub(r"World Cup (\d+)", r"\1 World Cup|WK \1", competition).replace("Euro", "EK")
    known |= dict.fromkeys([competition, *other_names.split("|")], "<competition>")
    known |= {
        name: "<group>"
        for name in (facts.round, facts.round.replace("Group", "groep"))
        if "Group" in facts.round
    }
    known["Vlak voor rust"] = "vlak voor rust"  # Vlak is a surname too
    known[DAYS[language].split()[facts.date.weekday()]] = "<day>"
    for side, team in facts.teams.items():
        name = DUTCH.get(team, team) if language == "nl" else team
        known |= dict.fromkeys((name, f"the {name}", f"The {name}"), f"<{side}>")
    phrases = {f"<role {role}>": words for role, words in ROLES.items()}
    phrases |= {f"<{side}>": DESCRIPTIONS[side] for side in facts.teams if facts.hosted}
    for mark, words in [*phrases.items(), (f"<{audience}>", DESCRIPTIONS["ours"])]:
        known |= {form: mark for phrase in words.split("|") for form in (phrase, phrase.capitalize())}
    return known


def mask(text, facts, audience, language):
    """The paragraphs of `text` as lists of masked sentences, and the names that the source does not hold."""
    known = {name: mark for name, mark in marks(facts, audience, language).items() if name in text}
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    text = re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: known[found[0]], text)

    def managers_team(found):
        people = [facts.people[int(index)] for index in (found[1] or found[2]).split("/")]
        return next((f"<{who.side}>" for who in people if who.role == "manager"), found[0])

    text = re.sub(r"<p([\d/]+)>’s? side|[Dd]e ploeg van <p([\d/]+)>", managers_team, text)
    strangers = re.findall(r"(?<=[^.!\n] )[A-ZÀ-Þ]\w*", text)
    strangers += re.findall(rf"\b(?!{BEFORE_A_NAME})[A-Z]\w*(?= <p)", text)
    strangers += [day for day in DAYS[language].split() if day in text]
    text = text.lower().replace("eén", "één")
    text = re.sub(r"(\d+)-(\d+)", r"<score \1:\2>", text)
    text = re.sub(r"(?<=\d)[.,](?=\d{3})", "", text)
    text = re.sub(r"\b(\d+)(?:st|nd|rd|th|e)\b", r"\1º", text)
    for words, form in ((WORDS, "{}"), (ORDINALS, "{}º")):
        values = {word: form.format(n) for n, word in enumerate(words[language].split()) if n}
        text = re.sub(r"\w+", lambda found, values=values: values.get(found[0], found[0]), text)
    return [re.split(r"(?<=\.) |(?<=!) (?=.*\.$)", part) for part in text.split("\n\n")], strangers
