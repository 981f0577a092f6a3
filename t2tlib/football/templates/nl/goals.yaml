# {team} gained the goal and {opponent} conceded it. The data does not say how a goal was scored,
# so nobody "kopt", "schiet" or "tikt binnen". Three goals are not called a hattrick: in Dutch that
# often means three in a row within one half.
format: 1

goal:
  always: |
    {player} maakte {when}[ namens {team}] de {score}.
    {when} zorgde {player}[ namens {team}] voor de {score}.
    {player} was {when} trefzeker[ voor {team}]: {score}.
    {when} werd het {score} door een treffer van {player}.
  opener, not only_goal: |
    {player} opende {when}[ {assist}] de score voor {team}.
    {team} kwam {when} op voorsprong via {player}.
    Het eerste doelpunt viel {when}, toen {player} scoorde voor {team}.
    {player} zette {team} {when}[ {assist}] op voorsprong.
    {when} bezorgde {player} {team} de leiding: {score}.
    {team} sloeg als eerste toe: {player} maakte {when} de {score}.
    {team} nam {when} de leiding dankzij een doelpunt van {player}.
    De openingstreffer viel {when} en kwam van {player:name}, die {team} op {score} bracht.
    {when} tekende {player}[ {assist}] namens {team} voor de openingstreffer.
  opener, not early, not only_goal: |
    {player} brak {when}[ {assist}] de ban voor {team}.
    {when} werd de ban gebroken, toen {player} {team} op {score} zette.
  opener, assisted, not only_goal: |
    {assister} stelde {player} {when} in staat de score te openen voor {team}.
  opener, ours, not only_goal: |
    {player} hielp {team} {when}[ {assist}] aan de gewenste voorsprong.
    {when} was het raak aan de goede kant: {player} maakte de {score}.
    {team} had de openingstreffer {when} te danken aan {player}.
    {when} kon {team} juichen om de {score} van {player}.
  opener, ours, early: |
    {team} kende een droomstart, want {player} scoorde {when}.
    Beter kon het haast niet beginnen: {when} zette {player} {team} op {score}.
  opener, theirs, not only_goal: |
    {us} kwam {when} op achterstand door een treffer van {player}.
    Helaas was het {them} dat {when} als eerste scoorde, via {player}.
    De eerste tegenvaller kwam {when}, toen {player} {them} op voorsprong zette.
    {when} keek {us} tegen een {score}-achterstand aan door toedoen van {player}.
  opener, theirs, early: |
    {us} kende een valse start en incasseerde {when} een goal van {player}.
    Het ging meteen mis: {when} zette {player} {them} op {score}.
  only_goal: |
    {player} maakte {when}[ {assist}] namens {team} het enige doelpunt.
    De beslissing viel {when}, toen {player} scoorde voor {team}.
    {when} tekende {player} namens {team} voor de enige treffer van het duel.
  only_goal, ours: |
    Het mooiste moment kwam {when}, toen {player} de winnende goal maakte voor {team}.
    Aan één doelpunt had {team} genoeg, en {player} leverde het {when}.
  only_goal, theirs: |
    {us} werd {when} geveld door {player:name}, die het enige doelpunt maakte.
    De fatale klap viel {when}, toen {player} scoorde voor {them}.
  equaliser: |
    {player} maakte {when}[ {assist}] gelijk voor {team}.
    {team} kwam {when} langszij via {player}: {score}.
    {when} bracht {player} {team}[ {assist}] op gelijke hoogte.
    {player} trok de stand {when} namens {team} gelijk: {score}.
    De gelijkmaker van {team} viel {when} en kwam op naam van {player}.
    {when} herstelde {player} het evenwicht met de {score}.
  equaliser, assisted: |
    {assister} bediende {when} {player:name}, die gelijkmaakte voor {team}.
  equaliser, reply: |
    De voorsprong hield niet lang stand, want {when} maakte {player} gelijk voor {team}.
    {team} sloeg meteen terug: {player} zorgde {when} voor de {score}.
  equaliser, ours: |
    Gelukkig bracht {player} {team} {when}[ {assist}] weer langszij.
    {team} vond {when} het antwoord, toen {player} de {score} maakte.
    De opluchting kwam {when} met de gelijkmaker van {player}: {score}.
    {team} liet het er niet bij zitten en kwam {when} dankzij {player} op {score}.
  equaliser, theirs: |
    {us} moest {when} de gelijkmaker van {player} toestaan: {score}.
    Helaas verdween de voorsprong {when}, toen {player} gelijkmaakte voor {them}.
    {us} hield geen stand en zag {player} {when} de {score} maken.
    {player} gooide {when} roet in het eten met de gelijkmaker voor {them}.
  equaliser, late, last_goal, not extra_time: |
    {team} sleepte er {when} nog een gelijkspel uit dankzij de {score} van {player}.
  equaliser, late, last_goal, not extra_time, ours: |
    Net op tijd redde {player} {team}: {when} maakte hij de {score}.
  equaliser, late, last_goal, not extra_time, theirs: |
    {us} zag de zege {when} in rook opgaan door de {score} van {player}.
  go_ahead, not winner: |
    {player} zette {team} {when}[ {assist}] op {score}.
    {team} nam {when} de leiding via {player}: {score}.
    {when} bracht {player} {team} op een {score}-voorsprong.
  go_ahead, ours, not winner: |
    {player} maakte {team} {when} blij met de {score}.
  go_ahead, theirs, not winner: |
    {us} raakte {when} achterop door de {score} van {player}.
  restores_lead, not winner: |
    {player} zette {team} {when}[ {assist}] opnieuw op voorsprong.
    {team} heroverde {when} de leiding dankzij {player}: {score}.
  restores_lead, ours, not winner: |
    Gelukkig bracht {player} {team} {when} weer aan de leiding.
  restores_lead, theirs, not winner: |
    {when} moest {us} opnieuw in de achtervolging na de {score} van {player}.
  turnaround, not winner: |
    {player:subject} draaide het duel {when} helemaal om door {team} op {score} te zetten.
    {when} waren de rollen omgedraaid: {player} bracht {team} op {score}.
  turnaround, ours, not winner: |
    Het werd nog mooier, want {when} zette {player} {team} op {score}.
  turnaround, theirs, not winner: |
    Het werd nog erger toen {player} {them} {when} op {score} zette.
  winner, not only_goal: |
    {player} maakte {when}[ {assist}] de winnende treffer voor {team}.
    De beslissing viel {when}, toen {player} {team} op {score} zette.
    {when} bezorgde {player} {team} de zege: {score}.
  winner, ours, last_half_hour, not only_goal: |
    Het mooiste kwam als laatste: {when} zette {player} {team} op {score}.
  winner, ours, not only_goal: |
    {player} kroonde zich {when} tot held met de winnende goal voor {team}.
  winner, theirs, not only_goal: |
    {us} ging {when} door de knieën, toen {player} de {score} maakte.
    De goal die echt pijn deed viel {when}: {player} zette {them} op {score}.
  winner, late, ours: |
    Een gelijkspel leek onvermijdelijk, tot {player} {team} {when} de zege bezorgde.
  winner, late, theirs: |
    Wreed genoeg maakte {player} {when} alsnog de winnende voor {them}.
  doubles: |
    {player:subject} verdubbelde {when}[ {assist}] de voorsprong van {team}.
    {team} liep {when} via {player} uit naar {score}.
    {when} bracht {player}[ {assist}] de marge op twee: {score}.
    Een treffer van {player} zette {team} {when} op {score}.
  doubles, assisted: |
    {assister} was {when} de aangever bij de {score} van {player}.
  doubles, ours: |
    {player:subject} gaf {team} {when} wat lucht met de {score}.
    Dankzij {player} had {team} {when} een heerlijke marge van twee.
  doubles, ours, unanswered: |
    Het werd {when} nog beter, toen {player} {team} op {score} bracht.
  restores_cushion: |
    {player} bracht de marge {when}[ {assist}] weer op twee: {score}.
    {team} nam {when} opnieuw afstand via {player}: {score}.
  doubles, theirs: |
    De opgave voor {us} werd {when} nog zwaarder door de {score} van {player}.
    {us} kwam {when} twee goals achter door een doelpunt van {player}.
    {player:subject} vergrootte {when} de zorgen van {us} met de {score}.
  extends: |
    {player:subject} breidde de voorsprong van {team} {when}[ {assist}] uit tot {score}.
    {when} deed {player:subject} er namens {team} nog een schepje bovenop: {score}.
  extends, last_goal, last_half_hour: |
    {player:subject} bepaalde {when}[ {assist}] de eindstand op {score}.
    Het slotakkoord was voor {player:name}, die {when} de {score} maakte.
  extends, last_goal, late: |
    {player:subject} stelde de zege van {team} {when}[ {assist}] veilig.
    {when} nam {player:subject} met de {score} de laatste twijfel weg.
  extends, last_goal, last_half_hour, ours: |
    {player:subject} zorgde {when} met de {score} voor de kers op de taart.
    {player:subject} maakte het feest voor {team} {when} compleet: {score}.
  extends, last_goal, last_half_hour, theirs: |
    {player:subject} maakte de ellende voor {us} {when} compleet: {score}.
    De genadeklap kwam {when}, toen {player} de {score} maakte.
  runaway: |
    {team} liep {when} verder weg dankzij {player}: {score}.
    {when} stond het {score} na een goal van {player}.
    {player:subject} voerde de score {when}[ {assist}] op naar {score}.
  runaway, ours, unanswered: |
    Het feest ging {when} door met de {score} van {player}.
  runaway, ours: |
    {team} zat op rozen toen {player} {when} de {score} maakte.
    {when} viel er nog meer te genieten: {player} zette {team} op {score}.
  runaway, theirs, unanswered: |
    Het ging voor {us} van kwaad tot erger toen {player} {when} de {score} maakte.
  runaway, theirs: |
    {player:subject} strooide {when} zout in de wonden met de {score}.
    {us} bleef niets bespaard, want {when} maakte {player} er {score} van.
  pulls_back: |
    {player} deed {when}[ {assist}] iets terug voor {team}: {score}.
    {team} verkleinde de achterstand {when} via {player} tot {score}.
    {when} bracht {player} {team} terug tot {score}.
  lifeline: |
    {player} tekende {when}[ {assist}] voor de aansluitingstreffer van {team}.
  lifeline, ours: |
    {player} bracht {team} {when} terug in de wedstrijd: {score}.
    Er gloorde {when} weer hoop door de aansluitingstreffer van {player}.
  lifeline, theirs: |
    {player} maakte het {when} onnodig spannend met de {score}.
    {us} zag de voorsprong {when} slinken door de {score} van {player}.
  consolation: |
    {player} verzachtte {when}[ {assist}] de nederlaag van {team}: {score}.
    De {score} die {player} {when} maakte, kwam voor {team} te laat.
  consolation, ours: |
    {player} deed {when} in elk geval nog wat terug voor {team}: {score}.
    De {score} van {player} was {when} niet meer dan een schrale troost.
  consolation, theirs: |
    {player} deed {when} nog wat terug voor {them}, maar dat mocht de pret niet drukken.
    De {score} van {player} was {when} niet meer dan een smetje.
  second, extends: |
    {player:subject} maakte {when} zijn tweede en zette {team} op {score}.
    {when} zorgde {player:subject} met zijn tweede treffer voor de {score}.
  second, same_scorer, not winner: |
    {when} sloeg {player}[ {assist}] opnieuw toe: {score}.
  second, equaliser: |
    Met zijn tweede van de wedstrijd bracht {player} {team} {when} op gelijke hoogte.
  second, go_ahead, not winner: |
    De tweede van {player} leverde {team} {when} een {score}-voorsprong op.
  second, winner: |
    {player:subject} bezorgde {team} {when} met zijn tweede doelpunt de zege.
  third, not winner: |
    {player:subject} maakte {when}[ {assist}] zijn derde van de wedstrijd: {score}.
    {when} scoorde {player:subject} voor de derde keer, waarmee het {score} werd.
  third, extends, ours: |
    {player:subject} bekroonde zijn dag {when} met zijn derde treffer, goed voor de {score}.
  substitute, extends: |
    {player} kwam van de bank en zette {team} {when} op {score}.
    {player} stond pas {on_for:minuut|minuten} in het veld toen hij {when} de {score} maakte.
  substitute, equaliser: |
    {player} kwam van de bank en maakte {when} gelijk voor {team}.
  substitute, winner: |
    {player} bleek een gouden wissel en maakte {when} de winnende voor {team}.
  substitute, pulls_back: |
    De ingevallen {player:name} deed {when} iets terug voor {team}: {score}.

penalty_goal:
  always: |
    {player} benutte {when} een strafschop voor {team}: {score}.
    {when} kreeg {team} een penalty, waaruit {player} de {score} maakte.
  opener: |
    {player} zette {team} {when} vanaf de strafschopstip op voorsprong.
    {team} kwam {when} aan de leiding door een benutte strafschop van {player}.
    {when} opende {player} uit een penalty de score voor {team}.
  opener, ours: |
    {player} bleef {when} koel vanaf de stip en bezorgde {team} de voorsprong.
  opener, theirs: |
    {us} kreeg {when} een strafschop tegen en zag {player} de {score} maken.
  equaliser: |
    {player} maakte {when} vanaf de stip gelijk voor {team}.
    Uit een strafschop bracht {player} {team} {when} langszij: {score}.
  equaliser, ours: |
    Gelukkig faalde {player} {when} niet vanaf de stip, zodat {team} op {score} kwam.
  equaliser, theirs: |
    {us} raakte de voorsprong {when} kwijt door een strafschop van {player}.
  go_ahead: |
    {player} zette {team} {when} uit een penalty op {score}.
    Een rake strafschop van {player} gaf {team} {when} een {score}-voorsprong.
  winner: |
    {player} bezorgde {team} {when} vanaf de stip de zege.
    Een strafschop bracht {when} de beslissing: {player} benutte die voor {team}.
  extends: |
    {player:subject} vergrootte de voorsprong van {team} {when} uit een strafschop tot {score}.
    {team} kwam {when} op {score} door een benutte penalty van {player}.
  extends, ours: |
    {player:subject} wist {when} wel raad met een strafschop en zette {team} op {score}.
  extends, theirs: |
    Tot overmaat van ramp kreeg {us} {when} een penalty tegen, die {player} benutte: {score}.
  pulls_back: |
    {player} deed {when} vanaf de stip iets terug voor {team}: {score}.
    {team} kwam {when} terug tot {score} door een strafschop van {player}.

own_goal:
  always: |
    Door een eigen doelpunt van {player} werd het {when} {score}.
  opener: |
    {team} kwam {when} op voorsprong door een eigen doelpunt van {player}.
    {player} passeerde {when} zijn eigen doelman en hielp {team} zo aan de leiding.
  opener, ours: |
    {team} kreeg {when} een handje hulp, toen {player} met een eigen doelpunt voor de {score} zorgde.
  opener, theirs: |
    {us} kwam {when} op achterstand door een ongelukkig eigen doelpunt van {player}.
  equaliser: |
    {team} kwam {when} langszij dankzij een eigen doelpunt van {player}.
    Een eigen goal van {player} bracht {team} {when} op {score}.
  equaliser, theirs: |
    {us} raakte de voorsprong {when} kwijt, toen de onfortuinlijke {player:name} in eigen doel scoorde.
  go_ahead: |
    Een eigen doelpunt van {player} zette {team} {when} op {score}.
    {team} nam {when} de leiding doordat {player} de bal in eigen doel werkte: {score}.
  winner: |
    Een eigen doelpunt van {player} bezorgde {team} {when} de zege.
  winner, theirs: |
    Uitgerekend een eigen doelpunt van {player} werd {us} {when} fataal.
  extends: |
    De voorsprong van {team} groeide {when} naar {score} door een eigen doelpunt van {player}.
    {player:subject} werkte de bal {when} in eigen doel, waardoor {team} op {score} kwam.
  extends, ours: |
    {team} nam {when} dankbaar een eigen doelpunt van {player} in ontvangst: {score}.
  extends, theirs: |
    Het zat {us} ook niet mee, want {when} betekende een eigen doelpunt van {player} de {score}.
  pulls_back: |
    {team} kwam {when} terug tot {score} door een eigen doelpunt van {player}.
    Een eigen goal van {player} verkleinde {when} de achterstand van {team}: {score}.

# A goal whose running score is not certain: others are missing, or two fell in one minute.
listed_goal:
  not penalty, not own_goal: |
    {player} scoorde {when}[ {assist}] voor {team}.
    {when} vond {player} namens {team} het net.
    {team} kwam {when} tot scoren via {player}.
    {player} was {when}[ {assist}] trefzeker voor {team}.
    {when} viel er een doelpunt voor {team}, gemaakt door {player}.
    {player} trof {when} doel voor {team}.
  not penalty, not own_goal, ours: |
    Gelukkig was {player} {when} trefzeker voor {team}.
  not penalty, not own_goal, theirs: |
    {us} incasseerde {when} een goal van {player}.
  penalty: |
    {player} benutte {when} een strafschop voor {team}.
    {when} scoorde {player} vanaf de stip voor {team}.
  own_goal: |
    {team} profiteerde {when} van een eigen doelpunt van {player}.
    {when} leverde een eigen doelpunt van {player} {team} een treffer op.

# The next two are dropped if the goal's own sentence has said as much.
assisted_by:
  always: |
    {assister} leverde de assist.
    De assist kwam van {assister}.
    {assister} had de treffer voorbereid.
    {assister} was de aangever.
    Het voorbereidende werk was van {assister}.
    De assist kwam op naam van {assister}.
    {assister} stond aan de basis van die goal.
    Dat gebeurde op aangeven van {assister}.
    {assister} tekende voor de assist.
  ours: |
    Een pluim ook voor aangever {assister:name}.
    Met dank aan {assister} voor de assist.

tally:
  second, not assisted: |
    Het was zijn tweede van de wedstrijd.
    Dat was zijn tweede treffer van de dag.
    Daarmee had hij zijn tweede te pakken.
  second, assisted: |
    Daarmee stond de teller van {player} op twee.
    Voor {player} was het de tweede treffer van de dag.
    Zo had {player} er twee gemaakt.
  third: |
    Daarmee kwam {player} op drie treffers.
    Het was al de derde van {player}.
  not second, not third: |
    Het was al het {nth} doelpunt van {player}.
    Voor {player} was het de {nth} van de dag.

unrecorded:
  not even: |
    Van {count:doelpunt|doelpunten} van {team} vermelden de wedstrijdgegevens de maker niet.
    De wedstrijdgegevens laten bij {team} {count:treffer|treffers} onvermeld.
  even: |
    Wie er scoorden, is uit de wedstrijdgegevens niet met zekerheid op te maken.
    De wedstrijdgegevens geven geen uitsluitsel over wie er scoorde.

assist:
  always: |
    op aangeven van {assister}
    uit een assist van {assister}
    na een assist van {assister}
    na voorbereidend werk van {assister}
