format: 1

result_win:
  neutral: |
    {team} beat {opponent} {result}[ {competition}][ {day}].
    {team} ran out {result} winners over {opponent}[ {competition}][ {day}].
    {opponent} went down {result} to {team}[ {competition}][ {day}].
    {team} recorded {result:a} victory over {opponent}[ {competition}][ {day}].
    {team} came out on top against {opponent}[ {day}], winning {result}[ {competition}].
    {team} overcame {opponent} {result}[ {competition}][ {day}].
    {opponent} were beaten {result} by {team}[ {competition}][ {day}].
    Victory[ {day}] went to {team:name}, who saw off {opponent} {result}[ {competition}].
  neutral, attended, points: |
    {team} took the points against {opponent}[ {day}], winning {result} {venue}.
  neutral, team_away: |
    {team} won {result} away to {opponent}[ {competition}][ {day}].
  neutral, team_home: |
    {team} won {result} at home to {opponent}[ {competition}][ {day}].
  neutral, narrow: |
    {team} edged out {opponent} {result}[ {competition}][ {day}].
    A single goal made the difference[ {day}] as {team} defeated {opponent} {result}[ {competition}].
  neutral, clear: |
    {team} had two goals to spare against {opponent}[ {day}], winning {result}[ {competition}].
  neutral, big: |
    {team} were emphatic {result} winners against {opponent}[ {competition}][ {day}].
    {team} proved far too strong for {opponent}[ {day}], winning {result}[ {competition}].
  neutral, rout: |
    {team} handed {opponent} {result:a} thrashing[ {competition}][ {day}].
  neutral, extra_time: |
    {team} needed extra time to beat {opponent} {result}[ {competition}][ {day}].
    {team} defeated {opponent} {result} after extra time[ {competition}][ {day}].
  ours: |
    {team} had every reason to smile[ {day}] after beating {opponent} {result}[ {competition}].
    {team} picked up a welcome {result} win over {opponent}[ {competition}][ {day}].
    There was plenty for {team} to enjoy[ {day}] in {result:a} victory over {opponent}[ {competition}].
    {team} got the result they wanted[ {day}], defeating {opponent} {result}[ {competition}].
  ours, team_home, attended: |
    {team} treated their supporters to {result:a} win over {opponent} {venue}[ {day}].
  ours, team_away, attended: |
    {team} made the journey worthwhile[ {day}], beating {opponent} {result} {venue}.
  ours, team_away: |
    {team} came home happy[ {day}] after {result:a} win at {opponent:name}[ {competition}].
  ours, narrow: |
    It was close, but {team} got the job done[ {day}] with {result:a} win over {opponent}[ {competition}].
    {team} claimed a precious {result} victory over {opponent}[ {competition}][ {day}].
  ours, clear: |
    {team} can look back with satisfaction on {result:a} win over {opponent}[ {competition}][ {day}].
  ours, big: |
    {team} swept to a splendid {result} victory over {opponent}[ {competition}][ {day}].
    Results like this are there to be savoured: {team} beat {opponent} {result}[ {competition}][ {day}].
  ours, rout: |
    {team} served up a feast of goals[ {day}], crushing {opponent} {result}[ {competition}].
  ours, extra_time: |
    It took extra time, but {team} got their reward[ {day}] with {result:a} win over {opponent}[ {competition}].
    {team} went the extra mile[ {day}] to beat {opponent} {result} after extra time[ {competition}].
  theirs: |
    {us} suffered a disappointing {result} defeat against {them}[ {competition}][ {day}].
    It was not to be for {us}[ {day}], as they lost {result} to {them}[ {competition}].
    {us} had to swallow {result:a} defeat by {them}[ {competition}][ {day}].
    There was little for {us} to smile about[ {day}] after {result:a} loss to {them}[ {competition}].
  theirs, us_home, attended: |
    {us} could not give their supporters a win[ {day}], losing {result} to {them} {venue}.
  theirs, us_away, attended, points: |
    {us} came away with nothing[ {day}] after losing {result} to {them} {venue}.
  theirs, narrow: |
    {us} came up agonisingly short[ {day}], going down {result} to {them}[ {competition}].
    {us} slipped to a frustrating {result} defeat against {them}[ {competition}][ {day}].
  theirs, clear: |
    {us} were left to reflect on a sobering {result} loss to {them}[ {competition}][ {day}].
  theirs, big: |
    {us} endured a painful {result} defeat against {them}[ {competition}][ {day}].
    {us} will want to move on quickly after losing {result} to {them}[ {competition}][ {day}].
  theirs, rout: |
    There is no dressing it up: {us} were beaten {result} by {them}[ {competition}][ {day}].
  theirs, extra_time: |
    {us} took {them} to extra time[ {competition}][ {day}], only to lose {result}.
    Extra time proved a step too far for {us}[ {day}] in {result:a} defeat by {them}[ {competition}].

result_draw:
  neutral: |
    {home} and {away} drew {result}[ {competition}][ {day}].
    There was no winner[ {day}] as {home} and {away} finished {result}[ {competition}].
    {home} and {away} played out {result:a} draw[ {competition}][ {day}].
  neutral, points, attended: |
    {home} and {away} took a point each from {result:a} draw {venue}[ {day}].
  neutral, thriller: |
    {home} and {away} could not be separated in a remarkable {result} draw[ {competition}][ {day}].
  fans: |
    {us} had to settle for {result:a} draw with {them}[ {competition}][ {day}].
    {us} came through unbeaten against {them}[ {day}], drawing {result}[ {competition}].
    {us} were left with mixed feelings after {result:a} draw with {them}[ {competition}][ {day}].
  fans, us_home, attended: |
    {us} were held to {result:a} draw by {them} {venue}[ {day}].
  fans, us_away, points: |
    {us} earned a respectable point away to {them}[ {day}], drawing {result}[ {competition}].
  fans, goalless: |
    {us} can at least be pleased with a clean sheet after {result:a} draw with {them}[ {competition}][ {day}].
  ours, equaliser: |
    {us} refused to be beaten[ {day}] and earned {result:a} draw with {them}[ {competition}].
    {us} salvaged a welcome {result} draw against {them}[ {competition}][ {day}].
  theirs, equaliser: |
    {us} will feel that a win got away[ {day}] after drawing {result} with {them}[ {competition}].
    A lead was sadly not enough for {us}[ {day}] in {result:a} draw with {them}[ {competition}].

result_shootout:
  neutral: |
    {team} beat {opponent} on penalties[ {competition}][ {day}] after {result:a} draw.
    It took a shoot-out for {team} to get past {opponent}[ {competition}][ {day}], the match having ended {result}.
    {team} overcame {opponent} in a shoot-out[ {day}] following {result:a} draw[ {competition}].
  ours: |
    {team} came through the ordeal of penalties[ {day}] to beat {opponent} after {result:a} draw[ {competition}].
    What a relief: {team} defeated {opponent} in a shoot-out[ {competition}][ {day}] after the match finished {result}.
    {team} could finally celebrate[ {day}], beating {opponent} on penalties after {result:a} draw[ {competition}].
  theirs: |
    {us} lost in the cruellest way[ {day}], on penalties, after {result:a} draw with {them}[ {competition}].
    {us} held {them} to {result:a} draw[ {competition}][ {day}], only to suffer defeat in the shoot-out.
    It ended in heartbreak for {us}[ {day}], beaten on penalties by {them} after {result:a} draw[ {competition}].

story:
  brace: |
    {hero} scored twice for {team}.
    Two of the goals came from {hero}.
    {hero} helped himself to a brace.
  brace, ours: |
    {team} had two-goal {hero:name} to thank for much of that.
    {hero} was the star turn with two goals.
  brace, theirs: |
    {hero} did the damage with two goals.
    {us} were punished twice by {hero}.
  hat_trick: |
    {hero} took the headlines with a hat-trick.
    The match belonged to {hero:name}, who scored three times.
  hat_trick, ours: |
    It was one to remember for {hero:name}, the scorer of a hat-trick.
  hat_trick, theirs: |
    {us} had no answer to {hero:name}, who scored a hat-trick.
  haul: |
    {hero} alone scored {tally} times.
    No fewer than {tally} of the goals came from {hero}.
  comeback, team_won, not theirs: |
    {team} had to come from behind to do it.
    The win came after {team} had trailed.
  comeback, team_won, ours: |
    Having to come from behind made it all the sweeter.
  comeback, team_won, theirs: |
    It hurts all the more because {us} had been in front.
    To make matters worse, {us} had held the lead.
  big_comeback, not theirs: |
    At one stage {team} had looked beaten.
    It took quite a comeback from {team}.
  big_comeback, theirs: |
    At one stage {us} had seemed to be home and dry.
    A healthy lead for {us} came to nothing.
  winner, late: |
    {player} settled it with a late goal.
    The decisive goal came only in the closing minutes.
  winner, late, ours: |
    The wait for the winner was long, but {player} made it worthwhile.
  winner, late, theirs: |
    Worst of all, the decisive blow came right at the end.
  equaliser, late: |
    It took a late goal from {player} to bring {team} level.
    {team} were behind until the closing minutes.
  equaliser, late, ours: |
    Defeat was looming until {player} came to the rescue.
  equaliser, late, theirs: |
    Victory was only minutes away when the equaliser went in.
  clear_at_break, team_won, not theirs: |
    {team} laid the foundations before half-time.
    The groundwork was done in the first half.
  clear_at_break, team_won, theirs: |
    Much of the damage was done before half-time.
    The first half left {us} with a mountain to climb.
  blank_first_half, not extra_time: |
    All the goals came after the interval.
    The scoring did not start until the second half.
  ten_men, team_won: |
    {team} managed it despite being reduced to ten men.
    Even a red card could not stop {team}.
  against_ten, team_won: |
    {opponent} finished the match with ten men.
    A red card did not help {opponent:possessive} cause.

stakes:
  neutral: |
    {team} go through to {next_round}.
    The result takes {team} into {next_round}.
    {team} advance to {next_round}, while {opponent} are out.
  ours: |
    Next stop: {next_round}.
    The reward is a place in {next_round}.
    The adventure continues in {next_round}.
  theirs: |
    That is the end of the road, and it is {them} who go on to {next_round}.
    The dream is over, with {them} taking the place in {next_round}.
    {us} must watch {them} move on to {next_round}.
  neutral, title: |
    The title goes to {team}.
    The result makes {team} champions.
  ours, title: |
    The title is ours.
    {team} are the champions, and nobody can take that away.
  theirs, title: |
    So near and yet so far: the title goes to {them}.
    {us} must make do with second place, as {them} take the title.

setting:
  attended: |
    The match[ {competition}] drew {attendance} spectators[ {venue}].
    There were {attendance} spectators[ {venue}] for the match[ {competition}].
    The game[ {competition}] was watched by {attendance} people[ {venue}].
    The attendance[ {venue}][ for this fixture {competition}] was {attendance}.
    In all, {attendance} people saw the game[ {venue}][ {competition}].
    The sides met[ {competition}] in front of {attendance} spectators[ {venue}].
    The fixture[ {competition}] attracted {attendance} spectators[ {venue}].
    A total of {attendance} people turned out[ {venue}][ for the meeting {competition}].
  not attended: |
    The match was played {venue}.
    The teams met {venue}.
    The game took place {venue}.
    The two sides faced each other {venue}.
    The fixture was staged {venue}.
    The contest was played out {venue}.
    The teams lined up {venue}.
    The sides played {venue}.
    The match kicked off {venue}.
    The game was contested {venue}.
    The sides came together {venue}.
