# Under each topic stand its categories: the rules that must hold, then one template to a line.
# A template may praise or lament, but it states nothing that its slots and rules do not guarantee.
format: 1

headline_win:
  neutral: |
    {team} beat {opponent} {result}
    {team} see off {opponent}
    {team} get the better of {opponent}
  neutral, points: |
    {team} take the points against {opponent}
  neutral, team_away: |
    {team} win {result} at {opponent}
    Away win for {team} at {opponent}
  neutral, team_home: |
    Home win for {team} over {opponent}
  neutral, narrow: |
    {team} edge past {opponent}
    {team} beat {opponent} by the odd goal
  neutral, clear: |
    {team} too strong for {opponent}
    Two-goal win for {team} over {opponent}
  neutral, big: |
    {team} brush {opponent} aside
    {team} ease past {opponent}
  neutral, rout: |
    {team} thrash {opponent} {result}
    {team} run riot against {opponent}
  neutral, thriller: |
    {team} edge {opponent} in {goals}-goal thriller
  neutral, comeback: |
    {team} come from behind to beat {opponent}
    {team} recover to defeat {opponent}
  neutral, winner, late: |
    Late {player} goal takes {team} past {opponent}
    {team} leave it late against {opponent}
  neutral, winner, only_goal: |
    {player} goal is enough for {team} against {opponent}
    {player} gives {team} victory over {opponent}
  neutral, winner, own_goal: |
    Own goal hands {team} victory over {opponent}
  neutral, winner, penalty: |
    {player} penalty wins it for {team} against {opponent}
  neutral, brace: |
    {hero} scores twice as {team} beat {opponent}
  neutral, hat_trick: |
    {hero} hat-trick leads {team} past {opponent}
  neutral, haul: |
    {hero} scores {tally} as {team} beat {opponent}
  neutral, ten_men: |
    Ten-man {team} beat {opponent}
  neutral, extra_time: |
    {team} beat {opponent} in extra time
  neutral, title: |
    {team} beat {opponent} to take the title
  ours: |
    Sweet victory for {team} over {opponent}
    {team} celebrate {result} win over {opponent}
    Job done as {team} beat {opponent}
  ours, points: |
    Welcome points for {team} against {opponent}
  ours, team_home, points: |
    Joy for {team} as points stay at home against {opponent}
    {team} make home advantage count against {opponent}
  ours, team_away: |
    Happy trip for {team} as {opponent} are beaten
    Fine away win for {team} at {opponent}
  ours, narrow: |
    {team} claim precious win over {opponent}
    Narrow but sweet: {team} beat {opponent}
  ours, clear: |
    Handsome {result} win for {team} over {opponent}
    {team} enjoy two-goal victory over {opponent}
  ours, big: |
    Superb {team} sweep {opponent} aside
    {team} in splendid {result} win over {opponent}
  ours, rout: |
    Magnificent {team} demolish {opponent}
    Glorious goal feast for {team} against {opponent}
  ours, thriller: |
    Delight for {team} in {goals}-goal thriller with {opponent}
  ours, comeback: |
    Brilliant comeback takes {team} past {opponent}
    Never-say-die {team} turn it round against {opponent}
  ours, winner, late: |
    {player} the late hero as {team} sink {opponent}
    Late joy for {team} against {opponent}
  ours, winner, only_goal: |
    {player} is the hero as {team} beat {opponent}
  ours, brace: |
    Two-goal {hero} stars in {team} win over {opponent}
  ours, hat_trick: |
    Hat-trick hero {hero} inspires {team} against {opponent}
  ours, haul: |
    {tally}-goal {hero} stars as {team} beat {opponent}
  ours, ten_men: |
    Heroic ten-man {team} overcome {opponent}
  ours, extra_time: |
    Extra-time joy for {team} against {opponent}
  ours, title: |
    Champions! {team} triumph over {opponent}
  theirs: |
    Disappointment for {us} against {them}
    {us} suffer {result} defeat against {them}
    No joy for {us} against {them}
  theirs, points: |
    {us} left empty-handed by {them}
  theirs, us_home: |
    Home setback for {us} against {them}
  theirs, us_away: |
    Fruitless trip to {them} for {us}
  theirs, narrow: |
    {us} fall just short against {them}
    Frustration for {us} in narrow loss to {them}
  theirs, clear: |
    {us} come up short against {them}
    Sobering two-goal defeat for {us} against {them}
  theirs, big: |
    Painful {result} defeat for {us} against {them}
    One to forget for {us} against {them}
  theirs, rout: |
    Misery for {us} in {result} loss to {them}
    Nightmare for {us} against {them}
  theirs, thriller: |
    {us} on the wrong end of {goals}-goal thriller with {them}
  theirs, comeback: |
    {us} let lead slip in defeat by {them}
    Lead counts for nothing as {us} lose to {them}
  theirs, winner, late: |
    Late heartbreak for {us} against {them}
    Cruel late goal sinks {us} against {them}
  theirs, winner, own_goal: |
    Unlucky own goal costs {us} against {them}
  theirs, hat_trick: |
    {us} undone by {hero} hat-trick
  theirs, against_ten: |
    Ten-man {us} go down to {them}
  theirs, extra_time: |
    Extra-time heartbreak for {us} against {them}
  theirs, title: |
    Final agony for {us} against {them}

headline_draw:
  neutral: |
    {home} and {away} draw {result}
    Honours even between {home} and {away}
    Nothing to separate {home} and {away}
  neutral, points: |
    {home} and {away} share the points
  neutral, goalless: |
    {home} and {away} play out goalless draw
    Stalemate between {home} and {away}
  neutral, thriller: |
    {home} and {away} share {goals} goals
  neutral, equaliser, late: |
    Late {player} goal earns {team} a draw with {opponent}
    {team} draw level late against {opponent}
  neutral, big_comeback: |
    {team} fight back to draw with {opponent}
  fans: |
    {us} settle for a draw with {them}
    {us} avoid defeat against {them}
    Mixed feelings for {us} after draw with {them}
  fans, points: |
    {us} pick up a point against {them}
  fans, us_away, points: |
    {us} bring home a useful point from {them}
  fans, us_home: |
    {us} held at home by {them}
  fans, goalless: |
    Clean sheet but no goal for {us} against {them}
    {us} keep {them} out but draw a blank
  ours, equaliser: |
    Resilient {us} hit back to draw with {them}
    {player} rescues a draw for {us} against {them}
  ours, equaliser, late: |
    Relief for {us} as {player} levels late against {them}
    Late equaliser saves {us} against {them}
  ours, big_comeback: |
    Splendid fightback earns {us} a draw with {them}
  theirs, equaliser: |
    Frustrated {us} pegged back by {them}
    Win slips away from {us} in draw with {them}
  theirs, equaliser, late: |
    Late blow denies {us} victory over {them}
    {us} stung by late {them} equaliser

headline_shootout:
  neutral: |
    {team} beat {opponent} on penalties
    {team} win shoot-out against {opponent}
    Penalties take {team} past {opponent}
  ours: |
    {team} hold their nerve in shoot-out with {opponent}
    Shoot-out joy for {team} against {opponent}
    {team} triumph on penalties against {opponent}
  theirs: |
    Penalty heartbreak for {us} against {them}
    Shoot-out agony for {us} against {them}
    {us} suffer cruel defeat on penalties to {them}
  ours, title: |
    Champions! {team} beat {opponent} on penalties
