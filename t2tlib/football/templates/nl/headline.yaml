# Under each topic stand its categories: the rules that must hold, then one template to a line.
# A template may praise or lament, but it states nothing that its slots and rules do not guarantee.
format: 1

headline_win:
  neutral: |
    {team} verslaat {opponent}
    {team} wint met {result} van {opponent}
    {team} rekent af met {opponent}
  neutral, points: |
    {team} pakt de volle buit tegen {opponent}
  neutral, team_away: |
    {team} zegeviert op bezoek bij {opponent}
    Uitzege voor {team} bij {opponent}
  neutral, team_home: |
    {team} klopt {opponent} in eigen huis
  neutral, narrow: |
    {team} wint nipt van {opponent}
    Krappe zege {team} op {opponent}
  neutral, clear: |
    {team} te sterk voor {opponent}
    {team} zet {opponent} opzij
  neutral, big: |
    {team} ruim langs {opponent}
    {team} maat te groot voor {opponent}
  neutral, rout: |
    {team} haalt uit tegen {opponent}
    {team} walst over {opponent} heen
  neutral, thriller: |
    {team} wint doelpuntrijk duel met {opponent}
  neutral, comeback: |
    {team} buigt achterstand om tegen {opponent}
    {team} knokt zich langs {opponent}
  neutral, winner, late: |
    {player} helpt {team} in slotfase langs {opponent}
    {team} slaat laat toe tegen {opponent}
  neutral, winner, only_goal: |
    Treffer {player} genoeg voor {team} tegen {opponent}
    {player} helpt {team} aan zege op {opponent}
  neutral, winner, own_goal: |
    Eigen doelpunt helpt {team} langs {opponent}
  neutral, winner, penalty: |
    Strafschop {player} bezorgt {team} zege op {opponent}
  neutral, brace: |
    {hero} scoort twee keer bij zege {team} op {opponent}
  neutral, hat_trick: |
    {hero} leidt {team} met drie goals langs {opponent}
  neutral, haul: |
    {hero} scoort {tally} keer bij zege {team} op {opponent}
  neutral, ten_men: |
    Tiental van {team} verslaat {opponent}
  neutral, extra_time: |
    {team} na verlenging langs {opponent}
  neutral, title: |
    {team} verslaat {opponent} en pakt de titel
  ours: |
    Heerlijke zege voor {team} op {opponent}
    {team} viert overwinning op {opponent}
    Missie geslaagd: {team} klopt {opponent}
  ours, points: |
    Welkome punten voor {team} tegen {opponent}
  ours, team_home, points: |
    {team} houdt punten keurig thuis tegen {opponent}
    Fijne thuiszege van {team} op {opponent}
  ours, team_away: |
    Knappe uitzege {team} bij {opponent}
    {team} doet goede zaken bij {opponent}
  ours, narrow: |
    {team} sleept kostbare zege op {opponent} binnen
    Krap maar zoet: {team} wint van {opponent}
  ours, clear: |
    Fraaie zege van {team} op {opponent}
    {team} boekt prima overwinning op {opponent}
  ours, big: |
    {team} maakt indruk met ruime zege op {opponent}
    Genieten van {team} tegen {opponent}
  ours, rout: |
    Ontketend {team} veegt {opponent} van de mat
    Doelpuntenfeest voor {team} tegen {opponent}
  ours, thriller: |
    {team} lacht het laatst in spektakelstuk tegen {opponent}
  ours, comeback: |
    Veerkrachtig {team} verslaat {opponent}
    Prachtige comeback levert {team} zege op {opponent} op
  ours, winner, late: |
    {player} in slotfase de held van {team} tegen {opponent}
    Late vreugde voor {team} tegen {opponent}
  ours, winner, only_goal: |
    {player} goud waard voor {team} tegen {opponent}
  ours, brace: |
    {hero} met twee goals de grote man bij zege {team}
  ours, hat_trick: |
    {hero} schittert met drie treffers bij zege {team}
  ours, haul: |
    {hero} steelt met {tally} goals de show bij zege {team}
  ours, ten_men: |
    Dapper tiental van {team} klopt {opponent}
  ours, extra_time: |
    {team} juicht na verlenging tegen {opponent}
  ours, title: |
    Kampioen! {team} wint finale van {opponent}
  theirs: |
    Teleurstelling voor {us} tegen {them}
    {us} moet buigen voor {them}
    {us} helaas onderuit tegen {them}
  theirs, points: |
    {us} met lege handen na duel met {them}
  theirs, us_home: |
    Domper voor {us} in eigen huis tegen {them}
  theirs, us_away: |
    Vergeefse reis van {us} naar {them}
  theirs, narrow: |
    {us} komt net tekort tegen {them}
    Zure nederlaag {us} tegen {them}
  theirs, clear: |
    {us} redt het niet tegen {them}
    Vervelende nederlaag voor {us} tegen {them}
  theirs, big: |
    Pijnlijke nederlaag {us} tegen {them}
    {us} hard onderuit tegen {them}
  theirs, rout: |
    Zwarte dag voor {us} tegen {them}
    {us} beleeft nachtmerrie tegen {them}
  theirs, thriller: |
    {us} trekt aan kortste eind in doelpuntrijk duel met {them}
  theirs, comeback: |
    {us} geeft voorsprong uit handen tegen {them}
    Voorsprong helpt {us} niet tegen {them}
  theirs, winner, late: |
    Late dreun voor {us} tegen {them}
    {us} in slotfase alsnog onderuit tegen {them}
  theirs, winner, own_goal: |
    Ongelukkig eigen doelpunt nekt {us} tegen {them}
  theirs, hat_trick: |
    Drie goals van {hero} nekken {us}
  theirs, against_ten: |
    Tiental van {us} moet buigen voor {them}
  theirs, extra_time: |
    Verlenging wordt {us} fataal tegen {them}
  theirs, title: |
    {us} grijpt tegen {them} naast de titel

headline_draw:
  neutral: |
    {home} en {away} spelen gelijk
    Geen winnaar bij {home} tegen {away}
    {home} en {away} houden elkaar in evenwicht
  neutral, points: |
    {home} en {away} delen de punten
  neutral, goalless: |
    {home} en {away} komen niet tot scoren
    Doelpuntloos gelijkspel tussen {home} en {away}
  neutral, thriller: |
    {goals} goals maar geen winnaar bij {home} tegen {away}
  neutral, equaliser, late: |
    {player} bezorgt {team} in slotfase gelijkspel tegen {opponent}
    {team} laat op gelijke hoogte met {opponent}
  neutral, big_comeback: |
    {team} knokt zich terug tot gelijkspel tegen {opponent}
  fans: |
    {us} neemt genoegen met gelijkspel tegen {them}
    {us} blijft overeind tegen {them}
    Gemengde gevoelens bij {us} na remise tegen {them}
  fans, points: |
    {us} houdt punt over aan duel met {them}
  fans, us_away, points: |
    {us} neemt nuttig punt mee na bezoek aan {them}
  fans, us_home: |
    {us} komt thuis niet verder dan gelijkspel tegen {them}
  fans, goalless: |
    {us} houdt de nul maar scoort niet tegen {them}
    Alleen de goal ontbreekt voor {us} tegen {them}
  ours, equaliser: |
    Veerkrachtig {us} sleept gelijkspel uit het vuur tegen {them}
    {player} redt gelijkspel voor {us} tegen {them}
  ours, equaliser, late: |
    Opluchting bij {us} na late gelijkmaker tegen {them}
    {player} behoedt {us} in slotfase voor nederlaag
  ours, big_comeback: |
    Knappe inhaalrace brengt {us} naast {them}
  theirs, equaliser: |
    {us} ziet zege op {them} door de vingers glippen
    {us} baalt van gelijkspel tegen {them}
  theirs, equaliser, late: |
    Late gelijkmaker kost {us} zege op {them}
    Zuur slot voor {us} bij remise tegen {them}

headline_shootout:
  neutral: |
    {team} na strafschoppen langs {opponent}
    {team} wint penaltyserie van {opponent}
    {team} klopt {opponent} na strafschoppen
  ours: |
    {team} houdt zenuwen in bedwang in penaltyserie tegen {opponent}
    Feest bij {team} na strafschoppen tegen {opponent}
    Koelbloedig {team} wint na strafschoppen van {opponent}
  theirs: |
    Penaltydrama voor {us} tegen {them}
    Strafschoppen worden {us} fataal tegen {them}
    {us} sneuvelt na strafschoppen tegen {them}
  ours, title: |
    Kampioen! {team} verslaat {opponent} na strafschoppen
