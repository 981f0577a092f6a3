"""What English and Dutch wording claims, as patterns over masked sentences. `c` is the checker's context.

Ordinals read "2º" and number words are digits, so "the second half" is "the 2º half". `@` is one team.
"""

# Time expressions: (pattern, test of the event `e`, the number in the pattern `n`, and the context).
TIMES = [
    (r"in the (\d+)º minute of stoppage time|in de (\d+)º minuut van de blessuretijd",
     lambda e, n, c: (e.minute, e.added) == (90, n)),
    (r"in 1º-half stoppage time|in added time before the break|in de blessuretijd van de 1º helft"
     r"|in de extra tijd voor rust", lambda e, n, c: e.minute == 45 and e.added),
    (r"in added time at the end of extra time|in de blessuretijd van de verlenging",
     lambda e, n, c: e.minute == 120 and e.added),
    (r"in 2º-half stoppage time|in blessuretijd", lambda e, n, c: e.minute == 90 and e.added),
    (r"(\d+) minutes? into extra time|na (\d+) minu\w+ in de verlenging",
     lambda e, n, c: c.facts.extra_time and e.minute == 90 + n),
    (r"(\d+) minutes? before (?:the break|half-time)|(\d+) minu\w+ voor (?:rust|de pauze)",
     lambda e, n, c: e.minute == 45 - n),
    (r"(\d+) minutes? (?:into the 2º half|after the restart)|(\d+) minu\w+ na (?:rust|de hervatting)",
     lambda e, n, c: e.minute == 45 + n),
    (r"(\d+) minutes? from time|with (\d+) minutes? to go|(\d+) minu\w+ voor (?:tijd|het einde)",
     lambda e, n, c: e.minute == 90 - n and not c.facts.extra_time),
    (r"(\d+) minu\w+ later", lambda e, n, c: c.told and e.minute == c.told[-1].minute + n and not e.added),
    (r"(?:in|as early as) the (\d+)º minute|(\d+)º-minute|(?:after|on) (?:just )?(\d+) minutes"
     r"|(?:al )?in de (\d+)º minuut|(?:al )?na (\d+) minuten(?: spelen)?",
     lambda e, n, c: e.minute == n and not e.added),
    (r"after a quarter of an hour|na een kwartier", lambda e, n, c: e.minute == 15),
    (r"midway through the 1º half|halverwege de 1º helft", lambda e, n, c: 20 <= e.minute <= 25),
    (r"on the half-hour|na een halfuur", lambda e, n, c: e.minute == 30),
    (r"just after the half-hour|na ruim een halfuur", lambda e, n, c: 30 < e.minute < 35),
    (r"shortly before half-time|vlak voor rust", lambda e, n, c: 40 < e.minute <= 45),
    (r"early in the 2º half|kort na rust", lambda e, n, c: 45 < e.minute <= 51),
    (r"on the hour|na een uur spelen", lambda e, n, c: e.minute == 60),
    (r"just past the hour|na ruim een uur", lambda e, n, c: 60 < e.minute < 65),
    (r"midway through the 2º half|halverwege de 2º helft", lambda e, n, c: 65 <= e.minute <= 70),
    (r"with a quarter of an hour left|een kwartier voor tijd", lambda e, n, c: e.minute == 75),
]  # fmt: skip

# An event's sentence must have these words if, and only if, the event is of one of these kinds.
KIND_WORDS = [
    (r"own goal|own net|wrong end|eigen (doel|goal)", {"own_goal"}),
    (r"penalty|\bspot\b|strafschop|\bstip\b", {"penalty", "missed"}),
    (r"missed|failed|wasted|miste|benutte die niet|faalde(?!.* niet)", {"missed"}),
    (r"2º (yellow|booking|gele)|booked for the 2º", {"second_yellow"}),
    (
        r"sent off|sending-off|\bred\b|booking|yellow|booked|\brood\b|rode|\bgele|gestuurd",
        {"red", "second_yellow"},
    ),
]

# A team in an event's sentence is the event's own side, unless it stands in one of these frames.
THE_OTHER_SIDE = (
    r"@ (fell behind|found themselves|got off to a wretched|were (undone|pegged|behind|beaten)|could not hold"
    r"|slipped|went 2 goals down|saw their lead|conceded|lost their lead|had a let-off)"
    r"|(snatched from|grew harder for|worse for|respite for|sank|suited|it did|<p> did) @"
    r"|@’s? (troubles|misery|woes)"
    r"|@ (kwam <when> (op achterstand|2 goals achter|goed weg)|kende een valse|werd <when> geveld"
    r"|moest <when> de gelijkmaker|hield geen stand|zag de (zege|voorsprong)|raakte <when> achterop"
    r"|ging <when> door de knieën|bleef niets|kreeg <when> een strafschop tegen|raakte de voorsprong"
    r"|incasseerde|van kwaad|<when> een penalty tegen|<when> fataal|ook niet mee|niet slecht|niet rouwig"
    r"|opnieuw in de achtervolging)|(keek|opgave voor|zorgen van|ellende voor|bewees) @"
)

# `@` is the player who gave the assist.
ASSIST_FRAMES = (
    r"(set up by|assisted by|assist (came )?from|made by|credit to|aangeven van|assist (kwam )?(op naam )?van"
    r"|werk (was )?van|aangever|dank aan) @"
    r"|@ (provid|the provider|was the provider|set (it )?up|teed up|who laid|had created|deserves a mention"
    r"|(leverde|tekende voor) de assist|had de treffer voorbereid|was (<when> )?de aangever"
    r"|stond aan de basis|stelde (invaller )?<p>"
    r"|bediende)"
)

# What an event's sentence says about it. `c.lead` is the scoring side's lead afterwards, None if uncertain.
EVENT_CLAIMS = [
    (r"opened the scoring|1º goal|opener|opening goal|(struck|scored) 1º|deadlock|breakthrough|up and running"
     r"|opende|openen|1º doelpunt|als 1º|openingstreffer|de ban\b", lambda c: c.lead == 1 and c.total == 1),
    (r"equalis|level\b|levelled|on terms|squared|pegged|lead (disappeared|did not last)|lost their lead"
     r"|gelijk(?!spel leek)|langszij|evenwicht|voorsprong <when> kwijt", lambda c: c.lead == 0),
    (r"(took|gave <t>|give <t>|hand <t>|just) the lead|in front|<t> ahead"
     r"|op voorsprong|de leiding|op achterstand|fell behind|achterop",
     lambda c: c.lead == 1),
    (r"restored <t>’s? lead|back in front|ahead again|behind again|opnieuw (op|in de)|heroverde|weer aan de",
     lambda c: c.lead == 1 and c.leads[-2:] == [1, 0]),
    (r"turned the match|from behind|helemaal om|omgedraaid", lambda c: c.leads[-2:] == [-1, 0]),
    (r"doubled|2[- ]goals?\b|verdubbelde|(op|van) 2\b", lambda c: c.lead == 2),
    (r"<score> (up|ahead|lead|to <t>)|<score>-voorsprong|lead <score>", lambda c: c.lead > 0),
    (r"extended|stretched|grew|further clear|added another|breidde|groeide|verder weg|uit naar",
     lambda c: c.lead > 1),
    (r"1 back|deficit|lifeline|consolation|(iets|wat) terug|terug tot|verkleinde|verzachtte|troost",
     lambda c: c.lead < 0),
    (r"within 1 goal|aansluiting", lambda c: c.lead == -1),
    (r"consolation|too late|te laat|nederlaag|pret niet|spoil the day", lambda c: c.winner == c.other_side),
    (r"winner|decisive|won (it|the match)|decided it|settled it|snatched the win|winnende|beslissing|fatal"
     r"|fata"
     r"|<t>( <when>)?( vanaf de stip| met zijn 2º doelpunt)? de zege", lambda c: c.lead == 1 and c.is_last),
    (r"only goal|^1 goal|enige|aan 1 doel", lambda c: sum(c.facts.score.values()) == 1),
    (r"completed the scoring|last word|final blow|rounded|eindstand|slotakkoord|snatched a draw"
     r"|gelijkspel uit",
     lambda c: c.is_last),
    (r"his 2º(?! (yellow|booking))|brace|’s? 2º|zijn 2º(?! gele)|de 2º van", lambda c: c.tally == 2),
    (r"hat-trick|his 3º|zijn 3º|3º keer", lambda c: c.tally == 3),
    (r"struck again|opnieuw toe", lambda c: c.tally > 1),
    (r"substitute|bench|invaller|ingevallen|van de bank|wissel", lambda c: c.event.who.role == "substitute"),
    (r"for just \d+ minutes?|pas \d+ minu", lambda c: c.numbers == [c.event.minute - c.event.who.came_on]),
    (r"10 m[ae]n|a man short", lambda c: c.sent_off(c.event.side) == 1),
    (r"9 m[ae]n", lambda c: c.sent_off(c.event.side) == 2),
    (r"dream start|wretched start|begun better|straight away|droomstart|valse start|meteen mis",
     lambda c: c.event.minute <= 10),
]  # fmt: skip

# In the headline and the first sentence, the first team named won, unless these words say that it lost.
LOST = (
    r"^(?:(?!<t>).)*(disappointment|no joy|setback|frustration|painful|sobering|misery|nightmare"
    r"|heartbreak|cruel"
    r"|unlucky|agony|to forget|for nothing|not to be|little for|too far|teleurstelling|domper|vergeefse|zure"
    r"|vervelende|pijnlijke|zwarte|dreun|nekt|nekken|drama|niet zo zijn)"
    r"|^(?:(?!<t>).)*<t>(?:(?!<t>).)*(went down|suffer|empty-handed|short|wrong end|lead slip|undone|go down"
    r"|swallow|losing|loss|slipped|endured|were beaten|lost|buigen|onderuit|lege handen|tekort|redt het niet"
    r"|nachtmerrie|kortste|uit handen|niet tegen|fataal|grijpt|sneuvelt|verloren|nederlaag|verloor|te veel)"
    r"|only to|maar verloor"
)
DRAWN = (
    r"\bdr[ae]w|no winner|honours even|nothing to separate|share|stalemate|avoid defeat|\bheld at|a point\b"
    r"|useful point|no goal for|levels|equaliser|pegged|denies|\bgelijk|geen winnaar|evenwicht|delen"
    r"|gedeeld|remise"
    r"|\bpunt\b|overeind|niet tot scoren|scoort niet|ontbreekt|behoedt|inhaalrace|glippen|voorsprong was"
)

# What any other sentence says. `c.team` is the first team it names, and `c.who` the first person.
MATCH_CLAIMS = [
    (r"penalties|shoot-out|strafschoppen|penalty(serie|’s|drama)", lambda c: c.facts.shootout),
    (r"extra[- ]time|verleng", lambda c: c.facts.extra_time),
    (r"\bpoints?\b|\bpunt(en)?\b|volle buit", lambda c: c.facts.hosted or "Group" in c.facts.round),
    (r"at home|home (win|setback)|supporters|eigen (huis|aanhang)|thuis", lambda c: c.hosts(c.team)),
    (r"away (to|win)|win <score> at|came home|bring home|trip for|journey|op bezoek|bezoek aan|uitzege"
     r"|uitwedstrijd|\breis\b|naar huis|teruggekeerd", lambda c: c.facts.hosted and c.team == "away"),
    (r"edged?\b|odd goal|single goal|narrow|was close|nipt|krap|kleinst|net tekort", lambda c: c.margin == 1),
    (r"2-goal (win|victory|defeat)|2 goals (to spare|verschil)", lambda c: c.margin == 2),
    (r"emphatic|far too|thrash|riot|demolish|crush|ruime?\b(?! een)|maat te|walst|spaan",
     lambda c: c.margin >= 3),
    (r"^(?!.*(half|helft)).*(goalless|stalemate|doelpuntloos)|clean sheet|de nul(?!,)|in either half"
     r"|beide helften",
     lambda c: not any(c.facts.score.values())),
    (r"1º half was goalless|neither side scored before|without a goal between|no goals in the 1º"
     r"|out until half"
     r"|half brought <t> no|came after the interval|until the 2º half|helft bleef doelpuntloos"
     r"|rust werd er niet"
     r"|zonder doelpunten|helft vielen geen|tot de rust de nul|<t> geen goal op|vielen na de pauze"
     r"|pas in de 2º",
     lambda c: c.half_time == {"home": 0, "away": 0}),
    (r"all square|stand in evenwicht", lambda c: c.half_time["home"] == c.half_time["away"]),
    (r"no more goals|full-time too|added after|geen doelpunten meer|ook de eindstand|niets meer aan",
     lambda c: c.half_time == c.facts.score),
    (r"foundations|groundwork|damage was done|mountain|de basis\.|fundament|leed was|loodzwaar",
     lambda c: c.half_time[c.winner] - c.half_time[c.loser] >= 2),
    (r"end of the scoring|no further|scored again|it stayed|never came|no way back|held on|saw it out"
     r"|bleef het"
     r"|vielen er niet|niet meer (gescoord|weg|uit)|bleef uit|daarna stand", lambda c: c.all_goals_told),
    (r"from behind|recover|had trailed|turn it round|brilliant comeback|achterstand (om|goed|vooraf|moest)"
     r"|zich langs|prachtige comeback", lambda c: c.trailed(c.winner) >= 1),
    (r"lead slip|lead counts|been in front|held the lead|lead was sadly|voorsprong (uit|helpt|was|had)"
     r"|voorsprong gestaan|nog wel aan|healthy lead|home and dry|buit al|comfortabele",
     lambda c: c.led(c.team) >= 1),
    (r"looked beaten|quite a comeback|fight ?back|al geklopt|van ver|inhaalrace|zich terug",
     lambda c: c.trailed(c.team) >= 2),
    (r"\blate\b|closing minutes|right at the end|minutes away|slot(fase|minuten)|\blaat\b|vlak voor tijd"
     r"|enkele minuten", lambda c: c.facts.goals[-1].minute >= 80),
    (r"own goal|eigen doelpunt", lambda c: c.facts.goals[-1].kind == "own_goal"),
    (r"<p> penalty|strafschop <p>", lambda c: c.facts.goals[-1].kind == "penalty"),
    (r"\b10[- ]m[ae]n\b|a red card|tiental|rode kaart", lambda c: c.sent_off(c.team) == 1),
    (r"nobody was booked|single card|without a card|the pocket|niemand kreeg|op zak|zonder kaarten"
     r"|geen enkele",
     lambda c: not c.facts.of_kind("yellow", "red", "second_yellow")),
    (r"title|champions|titel|kampioen|the final of|de finale van", lambda c: c.facts.round == "Final"),
    (r"(title goes to|makes|titel gaat naar|daarmee is) <t>|<t> (are the champ|is kamp)",
     lambda c: c.team == c.winner),
    (r"last 16 of|achtste finales van|8º finales van", lambda c: c.facts.round == "Round of 16"),
    (r"quarter-finals of|kwartfinale van", lambda c: c.facts.round == "Quarter-finals"),
    (r"semi-finals of|halve finale van", lambda c: c.facts.round == "Semi-finals"),
    (r"3º-place|troostfinale", lambda c: "third" in c.facts.round),
    (r"(the quarter-finals|de kwartfinale)(?! of| van)", lambda c: c.facts.round == "Round of 16"),
    (r"(the semi-finals|de halve finale)(?! of| van)", lambda c: c.facts.round == "Quarter-finals"),
    (r"(to|in|into|stop:) the final[.,]|(naar|in|voor) de finale(?! van)",
     lambda c: c.facts.round == "Semi-finals"),
    (r"^<t> (go through|advance|gaat door|plaatst)|result takes <t>|<t> (who go on|taking the place)"
     r"|staat <t> in|gaat <t> door|plek in .* voor <t>", lambda c: c.team == c.winner),
    (r"<t> (must watch|must make do|moet toezien|moet het doen)", lambda c: c.team == c.loser),
    (r"<t> lost despite|no good|nothing to show|verloor ondanks|<t> niets\.", lambda c: c.team == c.loser),
]  # fmt: skip

# How many goals a sentence outside the events gives its player: in the match, or so far in the course.
TALLIES = [
    (r"twice|brace|2º|\b2\b", 2),
    (r"hat-trick|3º|\b3\b", 3),
    *((rf"\b{count}(?!\d)", count) for count in range(4, 13)),
]

# Things that no source file holds.
NEVER = (
    r"\bhead(er|ed|s)\b|volley|\bshot\b|tap-in|\bcross|corner|free[- ]kick|\bsave[ds]? by|\bpost\b|\bbar\b"
    r"|rebound"
    r"|\bfired|slotted|curled|long range|foul|injur|crowd|roar|cheer|boo(ed|s)\b|rain\b|weather|deserved"
    r"|dominat"
    r"|afternoon|evening|night\b|\bkop(te|bal)|schoot|schot\b|tikte|voorzet|hoekschop|vrije trap|\bpaal"
    r"|\blat\b"
    r"|overtreding|publiek|fluitconcert|\bregen\b|verdiend|middag|avond"
)
