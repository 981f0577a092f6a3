format: 1

when:
  always: |
    in de {minute} minuut
    na {minutes} minuten
    na {minutes} minuten spelen
    {to_break:minuut|minuten} voor rust
    {to_break:minuut|minuten} voor de pauze
    {since_break:minuut|minuten} na rust
    {since_break:minuut|minuten} na de hervatting
    {to_end:minuut|minuten} voor tijd
    {to_end:minuut|minuten} voor het einde
  not stoppage, not first_half_stoppage, not extra_time_stoppage: |
    in de {added} minuut van de bijgetelde tijd
  extra_time: |
    na {into_extra_time:minuut|minuten} in de verlenging
  soon_after: |
    {gap:minuut|minuten} later
  early: |
    al na {minutes} minuten
    al in de {minute} minuut
  quarter_hour: |
    na een kwartier
  mid_first_half: |
    halverwege de eerste helft
  half_hour: |
    na een halfuur
  past_half_hour: |
    na ruim een halfuur
  before_break: |
    vlak voor rust
  first_half_stoppage: |
    in de blessuretijd van de eerste helft
    in de extra tijd voor rust
  after_break: |
    kort na rust
  hour: |
    na een uur spelen
  past_hour: |
    na ruim een uur
  mid_second_half: |
    halverwege de tweede helft
  last_quarter, not extra_time: |
    een kwartier voor tijd
  stoppage: |
    in de {added} minuut van de blessuretijd
    in blessuretijd
  extra_time_stoppage: |
    in de blessuretijd van de verlenging

missed_penalty:
  always: |
    {player} miste {when} een strafschop[ voor {team}].
    {team} kreeg {when} een penalty, maar {player} benutte die niet.
    {when} faalde {player}[ namens {team}] vanaf de stip.
  ours: |
    {player} kon {when} vanaf de stip scoren voor {team}, maar miste helaas.
    {when} ging een uitgelezen kans verloren, toen {player} een strafschop miste voor {team}.
  theirs: |
    {us} kwam {when} goed weg, toen {player} een strafschop miste.
    Gelukkig miste {player} {when} een penalty voor {them}.

red_card:
  always: |
    {player}[ van {team:name}] werd {when} van het veld gestuurd.
    {when} kreeg {player}[ van {team:name}] de rode kaart.
  down_to_ten: |
    {team} kwam {when} met tien man te staan door een rode kaart voor {player}.
    Na rood voor {player} moest {team} {when} met tien man verder.
  down_to_ten, ours: |
    {team} kreeg {when} een flinke tik te verwerken: rood voor {player}.
    Het werd er voor {team} niet makkelijker op toen {player} {when} rood kreeg.
  down_to_ten, theirs: |
    Het kwam {us} niet slecht uit dat {player} {when} rood kreeg bij {them}.
    {them} raakte {player} {when} kwijt door een rode kaart, en daar was {us} niet rouwig om.
  down_to_nine: |
    {team} hield {when} nog negen man over, toen ook {player} rood zag.
    Ook {player} kreeg {when} rood, zodat {team} met negen man verder moest.

second_yellow:
  always: |
    {player}[ van {team:name}] moest {when} met zijn tweede gele kaart van het veld.
    {when} kreeg {player}[ van {team:name}] zijn tweede gele kaart en dus rood.
  women: |
    {player}[ van {team:name}] moest {when} met haar tweede gele kaart van het veld.
  down_to_ten: |
    {team} moest {when} met tien man verder na de tweede gele kaart van {player}.
    Door een tweede gele kaart voor {player} kwam {team} {when} met tien man te staan.
  down_to_ten, ours: |
    Helaas raakte {team} {player} {when} kwijt door een tweede gele kaart.
  down_to_ten, theirs: |
    {player} bewees {us} {when} een dienst door zijn tweede gele kaart te pakken.
  down_to_nine: |
    Na de tweede gele kaart van {player} hield {team} {when} nog negen man over.

standing:
  level: |
    Daarmee stond het {score}.
    Toen het stof was neergedaald, was de stand {score}.
  not level: |
    Daarmee stond {team} met {score} voor.
    Toen het stof was neergedaald, leidde {team} met {score}.

half_time:
  nil_nil: |
    De eerste helft bleef doelpuntloos.
    Voor rust werd er niet gescoord.
    Halverwege stond het nog {score}.
    De ploegen gingen zonder doelpunten de rust in.
    In de eerste helft vielen geen doelpunten.
  nil_nil, fans: |
    {us} hield tot de rust de nul, maar scoorde zelf ook niet.
    De eerste helft leverde {us} geen goal op, maar kostte er ook geen.
  level, not nil_nil: |
    Bij rust stond het {score}.
    Met {score} gingen de ploegen de rust in.
    De ruststand was {score}.
    Halverwege was de stand in evenwicht.
  not level: |
    {team} leidde bij rust met {score}.
    {team} ging met een {score}-voorsprong de rust in.
    Halverwege stond {team} met {score} voor.
    De eerste helft eindigde in {score}.
    {team} bereikte de rust met een {score}-voorsprong.
    Bij het rustsignaal was het {score} in het voordeel van {team}.
    De rust brak aan bij een stand van {score}.
  ours: |
    {team} kon tevreden met {score} gaan rusten.
    Zo stond er bij rust een prettige {score} op het bord.
  ours, cushion: |
    Met {score} had {team} bij rust weinig te klagen.
  theirs: |
    {us} ging met een {score}-achterstand de rust in.
    Met {score} bij rust was er voor {us} werk aan de winkel.
  theirs, cushion: |
    Bij {score} had {us} in de rust genoeg om over na te denken.

extra_time:
  not level: |
    Er volgde een verlenging.
  second_leg, not level: |
    Na de reguliere speeltijd stond het {score}, waarmee het tweeluik in evenwicht was en er werd verlengd.
  level: |
    Na de reguliere speeltijd stond het {score}, dus moest er worden verlengd.
    De reguliere speeltijd eindigde in {score}, waarna een verlenging volgde.
    Bij {score} moest een verlenging uitkomst bieden.
  level, fans: |
    Bij {score} moest {us} zich opmaken voor een verlenging.

full_time:
  always: |
    Daar bleef het bij.
    Meer doelpunten vielen er niet.
    Tot het laatste fluitsignaal bleef het {score}.
    Daarna werd er niet meer gescoord.
  blank_second_half: |
    De tweede helft leverde geen doelpunten meer op.
    De ruststand bleek ook de eindstand.
    Na de pauze veranderde er niets meer aan de stand.
  ours, one_in_it: |
    {team} gaf die kostbare voorsprong niet meer weg.
    Tot onze opluchting hield {team} daarna stand.
  ours, cushion: |
    Daarna kon {team} aftellen naar een mooie zege.
    Die voorsprong gaf {team} niet meer uit handen.
  theirs: |
    Een weg terug was er voor {us} niet meer.
    {us} had nog tijd voor een antwoord, maar dat bleef uit.
  level, fans: |
    De winnende goal waar {us} op hoopte, bleef uit.
    {us} kreeg geen goal meer tegen, maar kwam zelf ook niet meer tot scoren.

no_goals:
  always: |
    In geen van beide helften werd gescoord.
    Bij rust was er niet gescoord, en na afloop nog steeds niet.
    Beide ploegen hielden de nul.
    Het wachten op een doelpunt duurde tot het laatste fluitsignaal.
  fans: |
    {us} kreeg geen doelpunt tegen, maar de verlossende goal wilde niet vallen.
    Achterin hield {us} de deur dicht, maar {them} deed helaas hetzelfde.

shootout:
  neutral: |
    Het kwam op strafschoppen aan, en die serie won {team} met {shootout}.
    In de strafschoppenserie trok {team} met {shootout} aan het langste eind.
    Penalty’s moesten de beslissing brengen, en daarin won {team} met {shootout}.
  ours: |
    In de strafschoppenserie hield {team} het hoofd koel: {shootout}.
    De penalty’s waren slecht voor het hart, maar {team} won de serie met {shootout}.
    Toen het er in de strafschoppenserie om ging, stond {team} er: {shootout}.
  theirs: |
    Daarna kwamen de strafschoppen, en die serie verloor {us} met {shootout}.
    De penaltyserie bracht alleen maar verdriet, want {them} won die met {shootout}.
    In de strafschoppenserie liet het geluk {us} in de steek: {shootout}.

# {team} had {count}, the larger figure.
shots:
  not even: |
    {team} ondernam {count} doelpogingen, {opponent} {other_count}.
    Over de hele wedstrijd kwam {team} tot {count} doelpogingen en {opponent} tot {other_count}.
    In doelpogingen was het {count} tegen {other_count} voor {team}.
    {team} waagde {count} keer een poging, {opponent} {other_count} keer.
    {team} had de meeste doelpogingen: {count}, tegen {other_count} van {opponent}.
    De statistieken tellen {count} doelpogingen voor {team} en {other_count} voor {opponent}.
  team_lost: |
    {team} verloor ondanks een overwicht in doelpogingen: {count} tegen {other_count}.
    Aan {count} doelpogingen tegen {other_count} had {team} niets.
  ours, team_won: |
    Ook de cijfers mogen er zijn, met {count} doelpogingen voor {team} tegenover {other_count}.
    {team} was ook in doelpogingen de baas: {count} tegen {other_count}.
  ours, not team_won: |
    Wrang genoeg had {team} de meeste doelpogingen: {count} tegen {other_count}.
    Met {count} doelpogingen tegen {other_count} had er voor {team} meer in gezeten.
  theirs, team_won: |
    De cijfers bieden geen troost, want {them} had {count} doelpogingen tegen {other_count}.
    Ook in doelpogingen lag {them} voor: {count} tegen {other_count}.
  theirs, not team_won: |
    {them} had meer doelpogingen, {count} tegen {other_count}, maar alleen goals tellen.
    Dat {them} meer doelpogingen had, {count} tegen {other_count}, zal {us} een zorg zijn.
  even: |
    Beide ploegen kwamen tot {count:doelpoging|doelpogingen}.
    De teams ondernamen elk {count:doelpoging|doelpogingen}.

possession:
  always: |
    {team} had {count} procent balbezit.
    Het balbezit was met {count} procent voor {team}.
    De bal was {count} procent van de tijd in het bezit van {team}.
  team_lost: |
    Voor {count} procent balbezit kocht {team} niets.
