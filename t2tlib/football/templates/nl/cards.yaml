# Red cards are told in the course of play. {count} exists only if the list of cards looks complete
# and nobody was sent off. A list may hold one name, so no verb agrees with it in `bookings_both`.
format: 1

booking:
  not dismissal: |
    {player}[ van {team:name}] kreeg geel.
    Scheidsrechter {referee} toonde {player}[ van {team:name}] de gele kaart.
    Er was bij {team} een gele kaart voor {player}.
  not dismissal, all_cards: |
    {player}[ van {team:name}] ging als enige op de bon.
    Scheidsrechter {referee} had maar één gele kaart nodig, voor {player}[ van {team:name}].
  dismissal: |
    Er was ook nog geel voor {player}[ van {team:name}].
    Verder ging {player}[ van {team:name}] op de bon.

bookings:
  not dismissal: |
    {players}[ van {team:name}] kregen geel.
    Scheidsrechter {referee} gaf {players}[ van {team:name}] een gele kaart.
    Er waren gele kaarten voor {players}[ van {team:name}].
  all_cards, not dismissal: |
    Alleen bij {team} vielen kaarten: {players} kregen geel.
    De {count} gele kaarten van het duel gingen naar {players} van {team:name}.
  ours, not dismissal: |
    Minder blij zal {team} zijn met de gele kaarten voor {players}.
  theirs, all_cards, not dismissal: |
    {us} bleef keurig uit het boekje, terwijl bij {them} {players} geel kregen.
  dismissal: |
    Er was ook nog geel voor {players}[ van {team:name}].
    Daarnaast gingen {players}[ van {team:name}] op de bon.

bookings_both:
  not dismissal: |
    Scheidsrechter {referee} gaf geel aan {players} van {team:name} en aan {other_players} van {opponent:name}.
    Bij {team} was er geel voor {players}, bij {opponent} voor {other_players}.
    {team} zag {players} op de bon gaan, en bij {opponent} was er geel voor {other_players}.
    Er vielen {count} gele kaarten: bij {team} voor {players}, bij {opponent} voor {other_players}.
    Scheidsrechter {referee} trok {count} keer geel, voor {players} van {team:name} en voor {other_players} van {opponent:name}.
    De gele kaarten gingen bij {team} naar {players} en bij {opponent} naar {other_players}.
    De arbiter noteerde {players} van {team:name} en {other_players} van {opponent:name}.
  fans, not dismissal: |
    Aan onze kant was er geel voor {players}, bij {opponent} voor {other_players}.
    Scheidsrechter {referee} bestrafte onze eigen {players} met geel, net als {other_players} van {opponent:name}.
  dismissal: |
    Verder was er geel voor {players} van {team:name} en voor {other_players} van {opponent:name}.
    Scheidsrechter {referee} gaf daarnaast bij {team} geel aan {players} en bij {opponent} aan {other_players}.
    Gele kaarten waren er ook: bij {team} voor {players}, bij {opponent} voor {other_players}.

no_bookings:
  not dismissal: |
    Niemand kreeg een kaart.
    Scheidsrechter {referee} hield de kaarten op zak.
    Het duel verliep zonder kaarten.
    De arbiter hoefde geen enkele kaart te trekken.
