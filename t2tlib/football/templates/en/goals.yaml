# {team} gained the goal and {opponent} conceded it. The data does not say how a goal was scored,
# so nobody heads, volleys or taps in.
format: 1

goal:
  always: |
    {player} made it {score} {when} with a goal for {team}.
    {when}, {player} scored[ for {team}] to make it {score}.
    {player} was on target[ for {team}] {when}, and it was {score}.
    It was {score} {when}, when {player} found the net[ for {team}].
  opener, not only_goal: |
    {player} opened the scoring for {team} {when}[, {assist}].
    {team} took the lead {when} through {player}.
    The first goal came {when}, when {player} scored for {team}.
    {player} put {team} in front {when}[, {assist}].
    {when}, {player} gave {team} the lead[, {assist}].
    It was {team} who struck first, {player} scoring {when}.
    {player} got the opener for {team} {when}[, {assist}].
    {team} went in front {when}, thanks to {player}.
    {player:possessive} {minute}-minute goal gave {team} {score:a} lead.
  opener, not early, not only_goal: |
    {player} broke the deadlock for {team} {when}[, {assist}].
    The breakthrough arrived {when}, with {player} on target for {team}.
  opener, assisted, not only_goal: |
    {assister} set up {player} for {team:possessive} opener {when}.
  opener, ours, not only_goal: |
    {player} got {team} up and running {when}[, {assist}].
    The opener went our way {when}, courtesy of {player}.
    {team} had {player} to thank for the opening goal {when}.
    {when}, {player} gave {team} just the lead they wanted.
  opener, ours, early: |
    {team} made a dream start, {player} scoring {when}.
    It could hardly have begun better, as {player} put {team} ahead {when}.
  opener, theirs, not only_goal: |
    {us} fell behind {when} to a goal from {player}.
    Unfortunately it was {them} who scored first, through {player} {when}.
    The first setback came {when}, when {player} put {them} ahead.
    {us} found themselves {score} down {when}, {player} the scorer.
  opener, theirs, early: |
    {us} got off to a wretched start, conceding to {player} {when}.
    Things went wrong straight away, as {player} put {them} in front {when}.
  only_goal: |
    {player} scored the only goal for {team} {when}[, {assist}].
    The goal that settled it came {when}, from {team:possessive} {player:name}.
    {when}, {player} got the only goal of the game for {team}.
  only_goal, ours: |
    The moment to treasure came {when}, when {player} scored the winner for {team}.
    One goal was all {team} needed, and {player} supplied it {when}.
  only_goal, theirs: |
    {us} were undone {when} by {player:name}, who scored the only goal.
    The fatal blow came {when}, when {player} scored for {them}.
  equaliser: |
    {player} equalised for {team} {when}[, {assist}].
    {team} drew level {when} through {player}.
    {when}, {player} brought {team} level at {score}[, {assist}].
    {player} made it {score} {when} to put {team} back on terms.
    {team:possessive} equaliser came {when}, from {player}.
    {player:possessive} {minute}-minute goal squared it at {score} for {team}.
  equaliser, assisted: |
    {when}, {assister} teed up {player} to level for {team}.
  equaliser, reply: |
    The lead did not last, as {player} levelled for {team} {when}.
    {team} hit straight back, {player} making it {score} {when}.
  equaliser, ours: |
    Thankfully, {player} hauled {team} level {when}[, {assist}].
    {team} found the answer they needed {when}, when {player} made it {score}.
    Relief came {when}, as {player} equalised for {team}.
    {team} were not having that, and {player} made it {score} {when}.
  equaliser, theirs: |
    {us} were pegged back {when}, when {player} made it {score}.
    Sadly, the lead disappeared {when}, as {player} equalised for {them}.
    {us} could not hold on, and {player} levelled {when}.
    {player} spoiled things {when} by equalising for {them}.
  equaliser, late, last_goal, not extra_time: |
    {team} snatched a draw {when}, {player} making it {score}.
  equaliser, late, last_goal, not extra_time, ours: |
    Just in time, {player} rescued {team} {when} with the goal that made it {score}.
  equaliser, late, last_goal, not extra_time, theirs: |
    The win was snatched from {us} {when}, when {player} made it {score}.
  go_ahead, not winner: |
    {player} put {team} {score} up {when}[, {assist}].
    {team} moved {score} ahead {when} through {player}.
    {when}, {player} edged {team} in front at {score}.
  go_ahead, ours, not winner: |
    {player} delighted {team} {when} by making it {score}.
  go_ahead, theirs, not winner: |
    {us} slipped {score} behind {when} to a goal from {player}.
  restores_lead, not winner: |
    {player} restored {team:possessive} lead {when}[, {assist}].
    {team} went back in front {when}, {player} making it {score}.
  restores_lead, ours, not winner: |
    Happily, {player} put {team} ahead again {when}.
  restores_lead, theirs, not winner: |
    {us} were behind again {when}, after {player} made it {score}.
  turnaround, not winner: |
    {player:subject} turned the match around {when}, putting {team} {score} ahead.
    {team} went from behind to {score} in front when {player} scored {when}.
  turnaround, ours, not winner: |
    Better still, {player} gave {team} {score:a} lead {when}.
  turnaround, theirs, not winner: |
    Worse followed {when}, when {player} put {them} {score} up.
  winner, not only_goal: |
    {player} scored the winner for {team} {when}[, {assist}].
    The decisive goal came {when}, {player} making it {score} to {team}.
    {when}, {player} won it for {team} at {score}.
  winner, ours, last_half_hour, not only_goal: |
    The best was saved for last, as {player} made it {score} to {team} {when}.
  winner, ours, not only_goal: |
    {player} made himself the hero {when} with the winner for {team}.
  winner, theirs, not only_goal: |
    {us} were beaten {when}, when {player} made it {score}.
    The goal that really hurt came {when}, {player} putting {them} {score} up.
  winner, late, ours: |
    Just when a draw seemed certain, {player} won it for {team} {when}.
  winner, late, theirs: |
    Cruelly, {player} snatched the win for {them} {when}.
  doubles: |
    {player:subject} doubled {team:possessive} lead {when}[, {assist}].
    {team} went {score} up {when} through {player}.
    {when}, {player:subject} put {team} two goals clear[, {assist}].
    {player:possessive} {minute}-minute goal stretched {team:possessive} advantage to {score}.
  doubles, assisted: |
    {assister} was the provider {when} as {player} made it {score} to {team}.
  doubles, ours: |
    {player:subject} gave {team} some breathing space {when} by making it {score}.
    {team} had a lovely two-goal cushion once {player} scored {when}.
  doubles, ours, unanswered: |
    It got better {when}, when {player} put {team} {score} ahead.
  restores_cushion: |
    {player} restored {team:possessive} two-goal cushion {when}[, {assist}].
    {team} pulled away again {when}, {player} making it {score}.
  doubles, theirs: |
    The task grew harder for {us} {when}, when {player} made it {score}.
    {us} went two goals down {when}, with {player} the scorer.
    {player:subject} added to {us:possessive} troubles {when} by making it {score}.
  extends: |
    {player:subject} extended {team:possessive} lead to {score} {when}[, {assist}].
    {when}, {player:subject} added another for {team} to make it {score}.
  extends, last_goal, last_half_hour: |
    {player:subject} completed the scoring for {team} {when}[, {assist}].
    The last word went to {player:name}, who made it {score} to {team} {when}.
  extends, last_goal, late: |
    {player:subject} wrapped up the win for {team} {when}[, {assist}].
    Any doubt ended {when}, when {player} made it {score} to {team}.
  extends, last_goal, last_half_hour, ours: |
    {player:subject} put the icing on the cake for {team} {when}, making it {score}.
    {player:subject} rounded things off nicely for {team} {when}.
  extends, last_goal, last_half_hour, theirs: |
    {player:subject} completed {us:possessive} misery {when}, making it {score}.
    The final blow came {when}, when {player} made it {score} to {them}.
  runaway: |
    {team} pulled further clear {when}, {player} making it {score}.
    It was {score} to {team} {when}, with {player} the scorer.
    {player:subject} took {team} to {score} {when}[, {assist}].
  runaway, ours, unanswered: |
    The fun continued {when}, as {player} made it {score} to {team}.
  runaway, ours: |
    {team} were in dreamland when {player} made it {score} {when}.
    There was more to enjoy {when}, when {player} put {team} {score} up.
  runaway, theirs, unanswered: |
    It went from bad to worse for {us} {when}, as {player} made it {score}.
  runaway, theirs: |
    {player:subject} rubbed salt in the wound {when}, putting {them} {score} up.
    There was no respite for {us:name}, who conceded to {player} {when} to trail {score}.
  pulls_back: |
    {player} pulled one back for {team} {when}[, {assist}].
    {team} cut the deficit to {score} {when} through {player}.
    {when}, {player} replied for {team} to make it {score}.
  lifeline: |
    {player} brought {team} back within one goal {when}[, {assist}].
  lifeline, ours: |
    {player} threw {team} a lifeline {when}, making it {score}.
    There was hope again {when}, when {player} got one back for {team}.
  lifeline, theirs: |
    {player} made things uncomfortably tight {when}, pulling {them} back to {score}.
    {us} saw their lead cut to {score} {when} by {player}.
  consolation: |
    {player} scored a consolation for {team} {when}[, {assist}].
    {player:possessive} goal for {team} {when} made it {score} but came too late to matter.
  consolation, ours: |
    {player} at least gave {team} something to show for it {when}, making it {score}.
    It was scant comfort that {player} pulled one back for {team} {when}.
  consolation, theirs: |
    {player} got one back for {them} {when}, but it could not spoil the day.
    A goal for {them} from {player} {when} was no more than a blemish.
  second, extends: |
    {player:subject} got his second {when} to put {team} {score} up.
    {when}, {player:subject} completed his brace and made it {score} to {team}.
  second, same_scorer, not winner: |
    {player:subject} struck again {when} to make it {score}[, {assist}].
  second, equaliser: |
    {player:subject} brought {team} level {when} with his second of the match.
  second, go_ahead, not winner: |
    {player:possessive} second, {when}, gave {team} {score:a} lead.
  second, winner: |
    {player:subject} won it for {team} {when} with his second goal.
  third, not winner: |
    {player:subject} completed his hat-trick {when}, making it {score}[, {assist}].
    {when}, {player:subject} scored his third of the match to make it {score}.
  third, extends, ours: |
    {player:subject} crowned his day {when} with his hat-trick goal, which put {team} {score} up.
  substitute, extends: |
    {player} came off the bench to put {team} {score} up {when}.
    {player:name}, on the pitch for just {on_for:minute|minutes}, made it {score} to {team} {when}.
  substitute, equaliser: |
    {player} came off the bench to equalise for {team} {when}.
  substitute, winner: |
    The winner for {team} came from the bench, {player} scoring {when}.
  substitute, pulls_back: |
    {player:name}, on as a substitute, pulled one back for {team} {when}.

penalty_goal:
  always: |
    {player} converted a penalty for {team} {when} to make it {score}.
    {when}, {team} won a penalty and {player} made it {score}.
  opener: |
    {player} put {team} ahead from the penalty spot {when}.
    {team} took the lead {when} through a penalty from {player}.
    {minute:a}-minute penalty from {player} opened the scoring for {team}.
  opener, ours: |
    {player} kept his cool from the spot {when} to give {team} the lead.
  opener, theirs: |
    {us} conceded a penalty {when} and {player} duly made it {score}.
  equaliser: |
    {player} levelled for {team} from the spot {when}.
    A penalty {when} allowed {player} to bring {team} level at {score}.
  equaliser, ours: |
    Thankfully, {player} made no mistake with a penalty {when} to pull {team} level.
  equaliser, theirs: |
    {us} lost their lead {when} to a penalty from {player}.
  go_ahead: |
    {player} scored from the spot {when} to put {team} {score} up.
    {player:possessive} penalty {when} gave {team} {score:a} lead.
  winner: |
    {player} won it for {team} from the penalty spot {when}.
    A penalty decided it {when}, {player} converting for {team}.
  extends: |
    {player:subject} extended {team:possessive} lead to {score} with a penalty {when}.
    {team} went {score} up {when}, when {player} scored from the spot.
  extends, ours: |
    {player:subject} gladly accepted a penalty {when} to put {team} {score} ahead.
  extends, theirs: |
    A penalty {when} made matters worse for {us}, as {player} made it {score}.
  pulls_back: |
    {player} pulled one back for {team} from the spot {when}.
    {team} cut the deficit to {score} {when} with a penalty from {player}.

own_goal:
  always: |
    {team} were helped by an own goal from {player} {when}, which made it {score}.
  opener: |
    {team} took the lead {when} through an own goal by {player}.
    {player} put the ball into his own net {when} to hand {team} the lead.
  opener, ours: |
    {team} got a helping hand {when}, when {player:possessive} own goal made it {score}.
  opener, theirs: |
    {us} fell behind {when} to an unfortunate own goal by {player}.
  equaliser: |
    {team} drew level {when}, thanks to an own goal by {player}.
    {player:possessive} own goal {when} brought {team} back to {score}.
  equaliser, theirs: |
    {us} lost their lead {when}, when the luckless {player:name} scored an own goal.
  go_ahead: |
    An own goal by {player} put {team} {score} up {when}.
    {team} moved {score} ahead {when}, when {player} put through his own net.
  winner: |
    An own goal by {player} {when} won the match for {team}.
  winner, theirs: |
    Of all things, it was an own goal by {player} {when} that sank {us}.
  extends: |
    {team:possessive} lead grew to {score} {when} through an own goal by {player}.
    {player:subject} scored at the wrong end {when} to put {team} {score} up.
  extends, ours: |
    {team} gratefully accepted an own goal from {player} {when} to lead {score}.
  extends, theirs: |
    To add to {us:possessive} woes, an own goal by {player} made it {score} {when}.
  pulls_back: |
    {team} got one back {when} through an own goal by {player}.
    An own goal by {player} {when} brought {team} back to {score}.

# A goal whose running score is not certain: others are missing, or two fell in one minute.
listed_goal:
  not penalty, not own_goal: |
    {player} scored for {team} {when}[, {assist}].
    {when}, {player} found the net for {team}.
    {team} had a goal from {player} {when}.
    {player} was on target for {team} {when}[, {assist}].
    There was a goal for {team} {when}, scored by {player}.
    {player} got on the scoresheet for {team} {when}.
  not penalty, not own_goal, ours: |
    Happily, {player} struck for {team} {when}.
  not penalty, not own_goal, theirs: |
    {us} conceded to {player} {when}.
  penalty: |
    {player} converted a penalty for {team} {when}.
    {when}, {player} scored for {team} from the spot.
  own_goal: |
    {team} benefited from an own goal by {player} {when}.
    {when}, an own goal by {player} counted for {team}.

# The next two are dropped if the goal's own sentence has said as much.
assisted_by:
  always: |
    {assister} provided the assist.
    The assist came from {assister}.
    {assister} set it up.
    {assister} was the provider.
    The goal was made by {assister}.
    It was {assister} who laid it on.
    {assister} had created the chance.
    {assister} provided the final ball.
    That one was set up by {assister}.
  ours: |
    Credit to {assister} for the assist.
    {assister} deserves a mention for setting it up.

tally:
  second, not assisted: |
    It was his second of the match.
    That gave him a brace.
    That was his second goal of the day.
  second, assisted: |
    That made it two for {player}.
    It was {player:possessive} second goal of the day.
    That gave {player} a brace.
  third: |
    That completed {player:possessive} hat-trick.
    It was {player:possessive} third of the match.
  not second, not third: |
    It was {player:possessive} {nth} goal of the match.
    That was the {nth} of the day for {player}.

unrecorded:
  not even: |
    The match record names no scorer for {count:goal|goals} by {team}.
    The match record leaves {count:goal|goals} for {team} unaccounted for.
  even: |
    The match record does not reliably say who scored.
    Who scored cannot be told from the match record.

assist:
  always: |
    set up by {assister}
    assisted by {assister}
    with {assister} providing the assist
    with {assister} the provider
    thanks to an assist from {assister}
