# Ties of two legs, and results that were awarded. Whoever won on the night may still be out.
format: 1

headline_awarded:
  not drawn: |
    {team} krijgt reglementaire zege op {opponent}
    Duel met {opponent} reglementair toegekend aan {team}
  drawn: |
    Reglementair gelijkspel voor {home} en {away}
    {home} tegen {away} reglementair onbeslist

result_awarded:
  not drawn: |
    De wedstrijd tussen {home} en {away}[ {competition}] is reglementair met {result} toegekend aan {team:name}.
    {team} heeft[ {competition}] een reglementaire zege op {opponent} toegekend gekregen: {result}.
  drawn: |
    De uitslag van {home} tegen {away}[ {competition}] is reglementair vastgesteld op {result}.
    {home} en {away} hebben[ {competition}] een reglementair gelijkspel toegekend gekregen: {result}.

# {team} scored more in this match.
headline_leg:
  first_leg, not even, not theirs: |
    {team} wint heenwedstrijd van {opponent}
    {team} neemt in heenduel voorsprong op {opponent}
  first_leg, ours: |
    Goed begin voor {team} in heenwedstrijd tegen {opponent}
  first_leg, theirs: |
    Werk aan de winkel voor {us} na heenwedstrijd tegen {them}
    {us} staat na heenduel achter tegen {them}
  first_leg, even: |
    {home} en {away} na heenwedstrijd in evenwicht
    Heenduel tussen {home} en {away} eindigt in {result}
  second_leg, not even: |
    {team} wint return van {opponent}
    Return tegen {opponent} is voor {team}
  second_leg, even: |
    {home} en {away} spelen gelijk in return
    Return tussen {home} en {away} eindigt in {result}

result_leg:
  first_leg, not even, not theirs: |
    {team} heeft[ {day}][ {competition}] de heenwedstrijd tegen {opponent} met {result} gewonnen.
    {team} was[ {day}][ {competition}] in het heenduel met {result} te sterk voor {opponent}.
  first_leg, ours: |
    {team} is[ {day}][ {competition}] goed begonnen aan het tweeluik met {opponent}: {result}.
  first_leg, theirs: |
    {us} heeft iets goed te maken na de verloren heenwedstrijd tegen {them}[ {day}][ {competition}]: {result}.
    {us} heeft[ {day}][ {competition}] het heenduel met {them} helaas met {result} verloren.
  first_leg, even: |
    {home} en {away} hebben[ {day}][ {competition}] in de heenwedstrijd met {result} gelijkgespeeld.
    Het heenduel tussen {home} en {away}[ {competition}] is[ {day}] in {result} geëindigd.
  second_leg, not even: |
    {team} heeft[ {day}][ {competition}] de return tegen {opponent} met {result} gewonnen.
    {team} was[ {day}][ {competition}] in de return met {result} te sterk voor {opponent}.
  second_leg, even: |
    {home} en {away} hebben[ {day}][ {competition}] in de return met {result} gelijkgespeeld.
    De return tussen {home} en {away}[ {competition}] is[ {day}] in {result} geëindigd.

# {team} won the tie.
headline_tie:
  on_aggregate, not theirs: |
    {team} wint tweeluik met {opponent}
    {team} over twee duels te sterk voor {opponent}
  on_aggregate, ours: |
    Vreugde bij {team} na gewonnen tweeluik met {opponent}
  on_aggregate, theirs: |
    {us} legt het over twee duels af tegen {them}
    Teleurstelling voor {us} na tweeluik met {them}
  on_penalties, not theirs: |
    {team} wint tweeluik met {opponent} na strafschoppen
    Strafschoppen helpen {team} na twee duels voorbij {opponent}
  on_penalties, ours: |
    {team} juicht na strafschoppen in tweeluik met {opponent}
  on_penalties, theirs: |
    Penaltydrama voor {us} in tweeluik met {them}
    {us} verliest tweeluik met {them} na strafschoppen

tie:
  on_aggregate, not team_lost: |
    Over twee wedstrijden won {team} met {aggregate}.
    Daarmee kwam de totaalstand op {aggregate}, in het voordeel van {team}.
  on_aggregate, team_lost: |
    Toch won {team} het tweeluik, met een totaalstand van {aggregate}.
    Dat was niet genoeg, want over twee wedstrijden won {team} met {aggregate}.
  on_penalties: |
    Over twee wedstrijden stond het daarmee gelijk[ ({aggregate})], waarna {team} de strafschoppen beter nam.
    Bij een gelijke totaalstand[ van {aggregate}] won {team} het tweeluik na strafschoppen.
  even: |
    Over twee wedstrijden stond het daarmee {aggregate}; wat de doorslag gaf, vermelden de wedstrijdgegevens niet.
    De totaalstand was {aggregate}, en de wedstrijdgegevens zeggen niet hoe het tweeluik is beslist.
