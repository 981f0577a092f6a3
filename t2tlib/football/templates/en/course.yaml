format: 1

when:
  always: |
    in the {minute} minute
    after {minutes} minutes
    {to_break:minute|minutes} before the break
    {to_break:minute|minutes} before half-time
    {since_break:minute|minutes} into the second half
    {since_break:minute|minutes} after the restart
    {to_end:minute|minutes} from time
    with {to_end:minute|minutes} to go
  not early: |
    on {minutes} minutes
  not stoppage, not first_half_stoppage, not extra_time_stoppage: |
    in the {added} added minute of the period
  extra_time: |
    {into_extra_time:minute|minutes} into extra time
  soon_after: |
    {gap:minute|minutes} later
  early: |
    after just {minutes} minutes
    as early as the {minute} minute
  quarter_hour: |
    after a quarter of an hour
  mid_first_half: |
    midway through the first half
  half_hour: |
    on the half-hour
  past_half_hour: |
    just after the half-hour
  before_break: |
    shortly before half-time
  first_half_stoppage: |
    in first-half stoppage time
    in added time before the break
  after_break: |
    early in the second half
  hour: |
    on the hour
  past_hour: |
    just past the hour
  mid_second_half: |
    midway through the second half
  last_quarter, not extra_time: |
    with a quarter of an hour left
  stoppage: |
    in the {added} minute of stoppage time
    in second-half stoppage time
  extra_time_stoppage: |
    in added time at the end of extra time

missed_penalty:
  always: |
    {player} missed a penalty[ for {team}] {when}.
    {team} were awarded a penalty {when}, but {player} failed to convert it.
    {when}, {player} failed to score from the spot[ for {team}].
  ours: |
    {player} had the chance to score for {team} from the spot {when}, but sadly missed.
    A golden opportunity went begging {when}, when {player} missed a penalty for {team}.
  theirs: |
    {us} had a let-off {when}, when {player} missed a penalty.
    Luckily, {player} wasted a penalty for {them} {when}.

red_card:
  always: |
    {player}[ of {team:name}] was sent off {when}.
    {when}, {player}[ of {team:name}] was shown a red card.
  down_to_ten: |
    {team} were reduced to ten men {when}, when {player} was sent off.
    A red card for {player} {when} left {team} with ten men.
  down_to_ten, ours: |
    {team} suffered a blow {when}, when a red card for {player} left them a man short.
    Life got harder for {team} {when} with the sending-off of {player}.
  down_to_ten, theirs: |
    It did {us} no harm that {player} was sent off for {them} {when}.
    {them} lost {player} to a red card {when}, which suited {us} fine.
  down_to_nine: |
    {team} were down to nine men {when}, when {player} saw red.
    {player} was sent off too, {when}, leaving {team} with nine men.

second_yellow:
  always: |
    {player}[ of {team:name}] was sent off for a second yellow card {when}.
    {when}, {player}[ of {team:name}] picked up his second booking and had to go.
  women: |
    {when}, {player}[ of {team:name}] picked up her second booking and had to go.
  down_to_ten: |
    {team} went down to ten men {when}, when {player} was booked for the second time.
    A second yellow card for {player} {when} left {team} with ten men.
  down_to_ten, ours: |
    Unfortunately, {team} lost {player} to a second booking {when}.
  down_to_ten, theirs: |
    {player} did {us} a favour {when} by getting himself sent off for a second booking.
  down_to_nine: |
    A second yellow card for {player} {when} reduced {team} to nine men.

standing:
  level: |
    That left the score at {score}.
    When the dust settled it was {score}.
  not level: |
    That left {team} {score} ahead.
    When the dust settled, {team} led {score}.

half_time:
  nil_nil: |
    The first half was goalless.
    Neither side scored before the break.
    It was still {score} at half-time.
    The teams went in at the interval without a goal between them.
    There were no goals in the first half.
  nil_nil, fans: |
    {us} kept {them} out until half-time, but could not score either.
    The first half brought {us} no goals, though it cost them none.
  level, not nil_nil: |
    It was {score} at the break.
    The sides went in level at {score}.
    Half-time arrived with the score at {score}.
    At the interval it was all square.
  not level: |
    {team} led {score} at half-time.
    {team} took {score:a} lead into the break.
    At the interval it was {score} to {team}.
    The first half ended with {team} {score} up.
    {team} were {score} ahead at the interval.
    By half-time, {team} had {score:a} advantage.
    The half-time score was {score} in {team:possessive} favour.
  ours: |
    {team} could be happy with {score:a} lead at the break.
    That gave {team} a pleasing {score} lead at half-time.
  ours, cushion: |
    At {score}, {team} had little to worry about at half-time.
  theirs: |
    {us} went in at half-time {score} down.
    Trailing {score} at the break, {us} had work to do.
  theirs, cushion: |
    At {score} down, {us} had plenty to think about at half-time.

extra_time:
  not level: |
    The match went to extra time.
  second_leg, not level: |
    {team} led {score} after normal time, which left the tie level and brought extra time.
  level: |
    With the score {score} after normal time, extra time was needed.
    Normal time ended at {score}, so the match went into extra time.
    The sides could not be separated in normal time, which finished {score}.
  level, fans: |
    At {score}, {us} had to steel themselves for extra time.

full_time:
  always: |
    That was the end of the scoring.
    There were no further goals.
    It stayed {score} until the final whistle.
    Neither side scored again.
  blank_second_half: |
    The second half brought no more goals.
    That was the score at half-time, and at full-time too.
    Nothing was added after the break.
  ours, one_in_it: |
    {team} held on to that precious lead until the end.
    To our relief, {team} saw it out from there.
  ours, cushion: |
    From there {team} could count down the minutes to a fine win.
    {team} never let that lead go.
  theirs: |
    There was no way back for {us}.
    {us} had time to respond, but the goal never came.
  level, fans: |
    The winner that {us} hoped for never came.
    {us} conceded no more, but could not find a winner either.

no_goals:
  always: |
    Neither side managed to score in either half.
    It was goalless at the break and goalless at the end.
    Both sides kept a clean sheet.
    The wait for a goal lasted until the final whistle.
  fans: |
    {us} did not concede, but the goal they needed would not come.
    Nothing got past {us}, and sadly nothing got past {them} either.

shootout:
  neutral: |
    It came down to penalties, and {team} won the shoot-out {shootout}.
    In the shoot-out that followed, {team} prevailed {shootout}.
    Penalties had to decide it, with {team} winning {shootout}.
  ours: |
    Then came penalties, and {team} held their nerve to win {shootout}.
    The shoot-out was hard on the heart, but {team} won it {shootout}.
    {team} rose to the occasion in the shoot-out, winning {shootout}.
  theirs: |
    Then came penalties, and {us} lost the shoot-out {shootout}.
    The shoot-out brought only pain, as {them} won it {shootout}.
    Luck deserted {us} in the shoot-out, which they lost {shootout}.

# {team} had {count}, the larger figure.
shots:
  not even: |
    {team} had {count} attempts on goal to {opponent:possessive} {other_count}.
    Over the whole match, {team} had {count} attempts and {opponent} {other_count}.
    The count of attempts finished {count} to {other_count} in {team:possessive} favour.
    {team} tried their luck {count} times, {opponent} {other_count}.
    {team} had the greater number of attempts, {count} against {other_count}.
    In attempts on goal, {team} led by {count} to {other_count}.
  team_lost: |
    {team} lost despite having more attempts, {count} to {other_count}.
    Having {count} attempts to {other_count} did {team} no good.
  ours, team_won: |
    The figures make pleasant reading too, with {count} attempts for {team} against {other_count}.
    {team} also came out on top in attempts, by {count} to {other_count}.
  ours, not team_won: |
    Frustratingly, {team} had more attempts: {count} to {other_count}.
    {team} may feel that {count} attempts to {other_count} should have brought more.
  theirs, team_won: |
    The figures offer no comfort, as {them} had {count} attempts to {other_count}.
    {them} were ahead on attempts as well, by {count} to {other_count}.
  theirs, not team_won: |
    {them} had more attempts, {count} to {other_count}, but only goals count.
    {us} will not mind that {them} led on attempts, by {count} to {other_count}.
  even: |
    Each side had {count:attempt|attempts} on goal.
    The teams had {count:attempt|attempts} apiece.

possession:
  always: |
    {team} had {count} per cent of the ball.
    Possession was {count} per cent in {team:possessive} favour.
    {team} saw far more of the ball, with {count} per cent possession.
  team_lost: |
    For all their {count} per cent possession, {team} had nothing to show for it.
