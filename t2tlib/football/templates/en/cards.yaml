# Red cards are told in the course of play. {count} exists only if the list of cards looks complete
# and nobody was sent off.
format: 1

booking:
  not dismissal: |
    {player}[ of {team:name}] was booked.
    Referee {referee} showed a yellow card to {player}[ of {team:name}].
    There was a yellow card for {team:possessive} {player:name}.
  not dismissal, all_cards: |
    {player}[ of {team:name}] was the only player to be booked.
    Referee {referee} needed just one yellow card, for {team:possessive} {player:name}.
  dismissal: |
    There was also a yellow card for {player:name}[ of {team:name}].
    In addition, {player:name}[ of {team:name}] was booked.

bookings:
  not dismissal: |
    {players}[ of {team:name}] were booked.
    Referee {referee} showed yellow cards to {players}[ of {team:name}].
    There were yellow cards for {players}[ of {team:name}].
  all_cards, not dismissal: |
    Only {team} had players booked: {players}.
    The match’s {count} yellow cards went to {team:possessive} {players}.
  ours, not dismissal: |
    {team} will be less pleased with the bookings for {players}.
  theirs, all_cards, not dismissal: |
    {us} stayed out of the referee’s book, unlike {them:possessive} {players}.
  dismissal: |
    There were also bookings for {players}[ of {team:name}].
    {players}[ of {team:name}] were shown yellow cards as well.

bookings_both:
  not dismissal: |
    Referee {referee} booked {players} of {team:name}, as well as {other_players} of {opponent:name}.
    Yellow cards went to {players} for {team}, and to {other_players} for {opponent}.
    {team} had {players} booked, while {other_players} saw yellow for {opponent}.
    There were {count} yellow cards: {players} for {team}, {other_players} for {opponent}.
    Referee {referee} showed {count} yellow cards, to {team:possessive} {players} and to {opponent:possessive} {other_players}.
    {players} went into the book for {team}, as did {other_players} for {opponent}.
    The referee took the names of {players} for {team}, and of {other_players} for {opponent}.
  fans, not dismissal: |
    On our side, {players} saw yellow; {opponent} had {other_players} booked.
    Referee {referee} cautioned our own {players}, along with {opponent:possessive} {other_players}.
  dismissal: |
    There were also yellow cards for {players} of {team:name}, and for {other_players} of {opponent:name}.
    Referee {referee} also booked {team:possessive} {players}, along with {opponent:possessive} {other_players}.
    In addition, {players} saw yellow for {team}, and {other_players} for {opponent}.

no_bookings:
  not dismissal: |
    Nobody was booked.
    Referee {referee} did not show a single card.
    The match passed without a card.
    The referee’s cards stayed in the pocket.
