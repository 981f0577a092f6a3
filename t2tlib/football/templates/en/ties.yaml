# Ties of two legs, and results that were awarded. Whoever won on the night may still be out.
format: 1

headline_awarded:
  not drawn: |
    {team} awarded {result} win against {opponent}
    Match against {opponent} awarded to {team}
  drawn: |
    {home} against {away} awarded as a draw
    Draw awarded between {home} and {away}

result_awarded:
  not drawn: |
    The match between {home} and {away}[ {competition}] was awarded {result} to {team:name}.
    {team} were awarded {result:a} win against {opponent}[ {competition}], a result not reached on the pitch.
  drawn: |
    The match between {home} and {away}[ {competition}] was awarded as {result:a} draw.
    {home} and {away} were awarded {result:a} draw[ {competition}], a result not reached on the pitch.

# {team} scored more in this match.
headline_leg:
  first_leg, not even, not theirs: |
    {team} win first leg against {opponent}
    {team} take {result} first-leg lead over {opponent}
  first_leg, ours: |
    Good start for {team} in first leg against {opponent}
  first_leg, theirs: |
    Work to do for {us} after first leg against {them}
    {us} trail {them} after first leg
  first_leg, even: |
    {home} and {away} level after first leg
    First leg between {home} and {away} ends {result}
  second_leg, not even: |
    {team} win second leg against {opponent}
    Second leg goes to {team} against {opponent}
  second_leg, even: |
    {home} and {away} draw second leg
    Second leg between {home} and {away} ends {result}

result_leg:
  first_leg, not even, not theirs: |
    {team} beat {opponent} {result} in the first leg of their tie[ {competition}][ {day}].
    {team} won their first leg against {opponent} {result}[ {competition}][ {day}].
  first_leg, ours: |
    {team} made a fine start to their tie with {opponent}[ {competition}][ {day}], winning the first leg {result}.
  first_leg, theirs: |
    {us} have ground to make up after losing their first leg against {them} {result}[ {competition}][ {day}].
    {us} suffered {result:a} setback in the first leg of their tie with {them}[ {competition}][ {day}].
  first_leg, even: |
    {home} and {away} drew {result} in the first leg of their tie[ {competition}][ {day}].
    The first leg between {home} and {away}[ {competition}] ended {result}[ {day}].
  second_leg, not even: |
    {team} beat {opponent} {result} in the second leg of their tie[ {competition}][ {day}].
    {team} won their second leg against {opponent} {result}[ {competition}][ {day}].
  second_leg, even: |
    {home} and {away} drew {result} in the second leg of their tie[ {competition}][ {day}].
    The second leg between {home} and {away}[ {competition}] ended {result}[ {day}].

# {team} won the tie.
headline_tie:
  on_aggregate, not theirs: |
    {team} win tie with {opponent} {aggregate} on aggregate
    {team} get past {opponent} over two legs
  on_aggregate, ours: |
    Joy for {team} after {aggregate} aggregate win over {opponent}
  on_aggregate, theirs: |
    {us} fall to {them} over two legs
    Disappointment for {us} in {aggregate} aggregate defeat by {them}
  on_penalties, not theirs: |
    {team} win tie with {opponent} on penalties
    Shoot-out takes {team} past {opponent} after two legs
  on_penalties, ours: |
    Shoot-out joy for {team} in tie with {opponent}
  on_penalties, theirs: |
    Penalty heartbreak for {us} in tie with {them}
    {us} lose tie with {them} on penalties

tie:
  on_aggregate, not team_lost: |
    {team} won the tie {aggregate} on aggregate.
    Over the two legs, that made it {aggregate} to {team}.
  on_aggregate, team_lost: |
    Even so, {team} won the tie {aggregate} on aggregate.
    It was not enough, as {team} took the tie {aggregate} on aggregate.
  on_penalties: |
    That left the tie level[ at {aggregate}] on aggregate, and {team} won it on penalties.
    With the sides level[ at {aggregate}] on aggregate, {team} took the tie in a shoot-out.
  even: |
    That left the tie level at {aggregate} on aggregate, and the match record does not say how it was settled.
    The aggregate score was {aggregate}, and the match record does not say what decided the tie.
