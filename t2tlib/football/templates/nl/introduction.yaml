format: 1

result_win:
  neutral: |
    {team} heeft[ {day}][ {competition}] met {result} gewonnen van {opponent}.
    {team} heeft {opponent}[ {day}][ {competition}] met {result} verslagen.
    {opponent} heeft[ {day}][ {competition}] met {result} verloren van {team}.
    {team} is[ {day}][ {competition}] met {result} te sterk gebleken voor {opponent}.
    {team} is[ {day}][ {competition}] als winnaar uit het duel met {opponent} gekomen: {result}.
    {team} boekte[ {day}][ {competition}] een {result}-overwinning op {opponent}.
    {opponent} is[ {day}][ {competition}] met {result} onderuitgegaan tegen {team}.
    De zege ging[ {day}][ {competition}] naar {team:name}, dat {opponent} met {result} klopte.
  neutral, attended, points: |
    {team} heeft[ {day}] de punten gepakt tegen {opponent}: {venue} werd het {result}.
  neutral, team_away: |
    {team} heeft[ {day}][ {competition}] de uitwedstrijd tegen {opponent} met {result} gewonnen.
  neutral, team_home: |
    {team} heeft[ {day}][ {competition}] de thuiswedstrijd tegen {opponent} met {result} gewonnen.
  neutral, narrow: |
    {team} heeft[ {day}][ {competition}] een nipte zege geboekt op {opponent}: {result}.
    Met het kleinst mogelijke verschil heeft {team}[ {day}][ {competition}] gewonnen van {opponent}: {result}.
  neutral, clear: |
    {team} heeft[ {day}][ {competition}] met twee goals verschil afgerekend met {opponent}: {result}.
  neutral, big: |
    {team} heeft[ {day}][ {competition}] een ruime overwinning geboekt op {opponent}: {result}.
    {team} was[ {day}][ {competition}] een maat te groot voor {opponent} en won met {result}.
  neutral, rout: |
    {team} heeft[ {day}][ {competition}] geen spaan heel gelaten van {opponent}: {result}.
  neutral, extra_time: |
    {team} had[ {day}][ {competition}] een verlenging nodig om {opponent} met {result} te verslaan.
    {team} heeft[ {day}][ {competition}] na verlenging met {result} gewonnen van {opponent}.
  ours: |
    {team} had[ {day}] alle reden tot lachen na een {result}-zege op {opponent}[ {competition}].
    {team} heeft[ {day}][ {competition}] een welkome overwinning geboekt op {opponent}: {result}.
    Goed nieuws: {team} heeft[ {day}][ {competition}] met {result} gewonnen van {opponent}.
    {team} deed[ {day}][ {competition}] wat het moest doen en versloeg {opponent} met {result}.
  ours, team_home, attended: |
    {team} heeft de eigen aanhang[ {day}] {venue} getrakteerd op een {result}-zege op {opponent}.
  ours, team_away, attended: |
    De reis was[ {day}] de moeite waard: {team} won {venue} met {result} van {opponent}.
  ours, team_away: |
    {team} kon[ {day}] tevreden naar huis na een {result}-overwinning bij {opponent:name}[ {competition}].
  ours, narrow: |
    Het was krap, maar {team} heeft[ {day}][ {competition}] mooi met {result} gewonnen van {opponent}.
    {team} heeft[ {day}][ {competition}] een kostbare {result}-zege op {opponent} over de streep getrokken.
  ours, clear: |
    {team} kan tevreden terugkijken op de {result}-zege[ van {day}] op {opponent}[ {competition}].
  ours, big: |
    {team} heeft[ {day}][ {competition}] een schitterende {result}-overwinning geboekt op {opponent}.
    Van zulke uitslagen krijg je nooit genoeg: {team} versloeg {opponent}[ {day}][ {competition}] met {result}.
  ours, rout: |
    {team} heeft er[ {day}][ {competition}] een feest van gemaakt en {opponent} met liefst {result} verslagen.
  ours, extra_time: |
    Er was een verlenging voor nodig, maar {team} heeft[ {day}][ {competition}] met {result} gewonnen van {opponent}.
    {team} had[ {day}][ {competition}] de langste adem en klopte {opponent} na verlenging met {result}.
  theirs: |
    {us} heeft[ {day}][ {competition}] een teleurstellende {result}-nederlaag geleden tegen {them}.
    Het mocht[ {day}] niet zo zijn: {us} verloor[ {competition}] met {result} van {them}.
    {us} heeft[ {day}][ {competition}] een {result}-nederlaag tegen {them} moeten slikken.
    Voor {us} viel er[ {day}] weinig te lachen na de {result}-nederlaag tegen {them}[ {competition}].
  theirs, us_home, attended: |
    {us} heeft de eigen aanhang[ {day}] niet blij kunnen maken en verloor {venue} met {result} van {them}.
  theirs, us_away, attended, points: |
    {us} is[ {day}] met lege handen teruggekeerd na een {result}-nederlaag tegen {them} {venue}.
  theirs, narrow: |
    {us} kwam[ {day}][ {competition}] net tekort en verloor met {result} van {them}.
    {us} is[ {day}][ {competition}] tegen een zure {result}-nederlaag aangelopen in het duel met {them}.
  theirs, clear: |
    {us} heeft[ {day}][ {competition}] helaas met {result} moeten buigen voor {them}.
  theirs, big: |
    {us} is[ {day}][ {competition}] pijnlijk onderuitgegaan tegen {them}: {result}.
    {us} zal de {result}-nederlaag[ van {day}] tegen {them}[ {competition}] snel willen vergeten.
  theirs, rout: |
    Er valt niets aan te verbloemen: {us} heeft[ {day}][ {competition}] met liefst {result} verloren van {them}.
  theirs, extra_time: |
    {us} dwong[ {day}][ {competition}] een verlenging af tegen {them}, maar verloor alsnog met {result}.
    De verlenging werd {us}[ {day}][ {competition}] te veel: {them} won met {result}.

result_draw:
  neutral: |
    {home} en {away} hebben[ {day}][ {competition}] met {result} gelijkgespeeld.
    Het duel tussen {home} en {away}[ {competition}] heeft[ {day}] geen winnaar opgeleverd: {result}.
    {home} en {away} hebben elkaar[ {day}][ {competition}] in evenwicht gehouden: {result}.
  neutral, points, attended: |
    {home} en {away} hebben[ {day}] de punten gedeeld: {venue} werd het {result}.
  neutral, thriller: |
    {home} en {away} hebben er[ {day}][ {competition}] een doelpuntrijk gelijkspel van gemaakt: {result}.
  fans: |
    {us} heeft[ {day}][ {competition}] genoegen moeten nemen met een gelijkspel tegen {them}: {result}.
    {us} is[ {day}][ {competition}] overeind gebleven tegen {them} en speelde met {result} gelijk.
    {us} houdt gemengde gevoelens over aan het {result}-gelijkspel[ van {day}] tegen {them}[ {competition}].
  fans, us_home, attended: |
    {us} is[ {day}] {venue} niet verder gekomen dan een {result}-gelijkspel tegen {them}.
  fans, us_away, points: |
    {us} heeft[ {day}][ {competition}] een keurig punt gepakt op bezoek bij {them}: {result}.
  fans, goalless: |
    {us} mag in elk geval blij zijn met de nul na het {result}-gelijkspel[ van {day}] tegen {them}[ {competition}].
  ours, equaliser: |
    {us} gaf zich[ {day}][ {competition}] niet gewonnen en speelde met {result} gelijk tegen {them}.
    {us} heeft[ {day}][ {competition}] een welkom gelijkspel uit het vuur gesleept tegen {them}: {result}.
  theirs, equaliser: |
    Er had[ {day}] meer in gezeten voor {us:name}, dat[ {competition}] met {result} gelijkspeelde tegen {them}.
    Een voorsprong was[ {day}] helaas niet genoeg voor {us}: het duel met {them}[ {competition}] eindigde in {result}.

result_shootout:
  neutral: |
    {team} heeft {opponent}[ {day}][ {competition}] na strafschoppen verslagen, nadat het duel in {result} was geëindigd.
    Na een {result}-gelijkspel heeft {team}[ {day}][ {competition}] de strafschoppenserie van {opponent} gewonnen.
    {team} had[ {day}][ {competition}] strafschoppen nodig om {opponent} te kloppen, want het duel eindigde in {result}.
  ours: |
    {team} heeft[ {day}][ {competition}] de zenuwslag overleefd en {opponent} na een {result}-gelijkspel met strafschoppen verslagen.
    Wat een opluchting: na een {result}-gelijkspel won {team}[ {day}][ {competition}] de strafschoppenserie van {opponent}.
    {team} mocht[ {day}][ {competition}] eindelijk juichen: na {result} werd {opponent} met strafschoppen geklopt.
  theirs: |
    {us} heeft[ {day}][ {competition}] op de wreedste manier verloren van {them}: na {result} en strafschoppen.
    {us} hield {them}[ {day}][ {competition}] op {result}, maar verloor daarna de strafschoppenserie.
    Het is[ {day}][ {competition}] een drama geworden voor {us:name}, dat na {result} de strafschoppenserie van {them} verloor.

story:
  brace: |
    {hero} scoorde twee keer voor {team}.
    Twee van de doelpunten kwamen op naam van {hero}.
    {hero} nam twee treffers voor zijn rekening.
  brace, ours: |
    Veel dank gaat uit naar {hero:name}, goed voor twee goals.
    {hero} was met twee doelpunten de grote man.
  brace, theirs: |
    {hero} was met twee treffers de kwelgeest.
    Vooral {hero} deed pijn, met twee doelpunten.
  hat_trick: |
    {hero} eiste met drie doelpunten de hoofdrol op.
    Het was de wedstrijd van {hero:name}, die drie keer scoorde.
  hat_trick, ours: |
    {hero} beleefde met drie treffers een dag om in te lijsten.
  hat_trick, theirs: |
    Op {hero:name}, goed voor drie goals, was geen antwoord te vinden.
  haul: |
    {hero} scoorde in zijn eentje {tally} keer.
    Liefst {tally} doelpunten kwamen op naam van {hero}.
  comeback, team_won, not theirs: |
    {team} moest daarvoor wel een achterstand goedmaken.
    Aan de zege ging voor {team} een achterstand vooraf.
  comeback, team_won, ours: |
    Dat er eerst een achterstand moest worden weggewerkt, maakt het alleen maar mooier.
  comeback, team_won, theirs: |
    Dat is extra zuur, want {us} had op voorsprong gestaan.
    En dat terwijl {us} nog wel aan de leiding ging.
  big_comeback, not theirs: |
    Even leek {team} al geklopt.
    {team} moest daarvoor van ver komen.
  big_comeback, theirs: |
    Even leek {us} de buit al binnen te hebben.
    Een comfortabele voorsprong bleek voor {us} niet genoeg.
  winner, late: |
    {player} besliste het duel in de slotfase.
    De beslissing viel pas in de slotminuten.
  winner, late, ours: |
    Het was lang wachten op de winnende goal, maar {player} maakte alles goed.
  winner, late, theirs: |
    Het ergste is dat de beslissende klap pas vlak voor tijd viel.
  equaliser, late: |
    Pas in de slotfase bracht {player} {team} langszij.
    {team} stond tot in de slotminuten achter.
  equaliser, late, ours: |
    Een nederlaag dreigde, tot {player} als redder opstond.
  equaliser, late, theirs: |
    De zege was nog maar enkele minuten weg toen de gelijkmaker viel.
  clear_at_break, team_won, not theirs: |
    {team} legde voor rust de basis.
    Het fundament werd in de eerste helft gelegd.
  clear_at_break, team_won, theirs: |
    Veel van het leed was voor rust al geschied.
    Na de eerste helft was de opgave al loodzwaar.
  blank_first_half, not extra_time: |
    Alle doelpunten vielen na de pauze.
    Pas in de tweede helft werd er gescoord.
  ten_men, team_won: |
    {team} deed dat ondanks een rode kaart.
    Zelfs met tien man was {team} niet te stuiten.
  against_ten, team_won: |
    {opponent} eindigde het duel met tien man.
    Een rode kaart maakte het er voor {opponent} niet makkelijker op.

stakes:
  neutral: |
    {team} gaat door naar {next_round}.
    Daarmee staat {team} in {next_round}.
    {team} plaatst zich voor {next_round}, {opponent} is uitgeschakeld.
  ours: |
    Op naar {next_round}!
    De beloning is een plek in {next_round}.
    Het avontuur gaat verder in {next_round}.
  theirs: |
    Daarmee is het verhaal uit en gaat {them} door naar {next_round}.
    De droom is voorbij: de plek in {next_round} is voor {them}.
    {us} moet toezien hoe {them} doorgaat naar {next_round}.
  neutral, title: |
    De titel gaat naar {team}.
    Daarmee is {team} kampioen.
  ours, title: |
    De titel is van ons.
    {team} is kampioen, en dat neemt niemand ons meer af.
  theirs, title: |
    Zo dichtbij en toch zo ver weg: de titel gaat naar {them}.
    {us} moet het doen met de tweede plaats, de titel is voor {them}.

setting:
  attended: |
    De wedstrijd[ {venue}][ {competition}] trok {attendance} toeschouwers.
    Er zaten {attendance} toeschouwers[ {venue}][ bij dit duel {competition}].
    Het duel[ {competition}] werd[ {venue}] bijgewoond door {attendance} mensen.
    In totaal zagen {attendance} mensen de wedstrijd[ {venue}][ {competition}].
    De ploegen troffen elkaar[ {venue}][ {competition}] voor het oog van {attendance} toeschouwers.
    Op het duel[ {venue}][ {competition}] kwamen {attendance} toeschouwers af.
    Bij de ontmoeting[ {venue}][ {competition}] waren {attendance} mensen aanwezig.
    Er kwamen {attendance} toeschouwers kijken naar het treffen[ {venue}][ {competition}].
  not attended: |
    Er werd gespeeld {venue}.
    De ploegen troffen elkaar {venue}.
    De wedstrijd vond plaats {venue}.
    Beide teams stonden {venue} tegenover elkaar.
    Het duel werd {venue} afgewerkt.
    Het gebeurde allemaal {venue}.
    Er werd afgetrapt {venue}.
    De bal rolde {venue}.
    De teams kruisten de degens {venue}.
    De ontmoeting werd {venue} gespeeld.
    De ploegen namen het tegen elkaar op {venue}.
