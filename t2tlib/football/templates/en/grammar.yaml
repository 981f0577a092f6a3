# How English writes numbers, names and places. The tables map a regular expression to its replacement;
# the first row that matches the whole text counts.
format: 1
and: and
thousands: ","
score_order: leader  # "lost 2-1"; `home` would give the home side's goals first
substitute: substitute
pronoun: he
numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten]
weekdays: [on Monday, on Tuesday, on Wednesday, on Thursday, on Friday, on Saturday, on Sunday]
ordinals:
  '1': first
  '2': second
  '3': third
  '4': fourth
  '5': fifth
  '6': sixth
  '7': seventh
  '8': eighth
  '9': ninth
  '10': tenth
  '(\d*1\d)': '\1th'
  '(\d*1)': '\1st'
  '(\d*2)': '\1nd'
  '(\d*3)': '\1rd'
  '(\d+)': '\1th'
capitals: {}
forms:
  possessive:
    '(.*s)': '\1’'
    '(.*)': '\1’s'
  a:
    '((?:8|1[18](?!\d)|[aeiAEIO]).*)': 'an \1'
    '(.*)': 'a \1'
names:
  Den Haag: The Hague
articles:
  '(Netherlands|Czech Republic|Republic of Ireland|Faroe Islands|United States|USA|Philippines)': 'the \1'
stadiums:
  '((?:De|Het|Sportpark|Sportcomplex|Stadion|Wembley) .*|.* (?:De|Het) .*|.* Park)': 'at \1'
  '(?i)(.*(?:stadion|stadium|arena|dome|borg))': 'at the \1'
cities:
  '(.*)': 'in \1'
competitions:
  '(Euro \d{4})': 'at \1'
  '((?:Women.s )?World Cup) (\d{4})': 'at the \2 \1'
  '((?:Serie|Ligue|La Liga).*)': 'in \1'
  '(.*)': 'in the \1'
rounds:  # the text is "ROUND / COMPETITION", the competition as the table above left it
  '(Group \w+) / (.*)': 'in \1 \2'
  'Round of (\d+) / \w+ (.*)': 'in the last \1 of \2'
  '(?i)Quarter-?finals? / \w+ (.*)': 'in the quarter-finals of \1'
  '(?i)Semi-?finals? / \w+ (.*)': 'in the semi-finals of \1'
  '(?i)(?:Match for third place|Third.place.*) / (.*)': 'in the third-place match \1'
  'Final / \w+ (.*)': 'in the final of \1'
next_rounds:
  '(?i)Round of (\d+)': 'the last \1'
  '(?i)Quarter.*': the quarter-finals
  '(?i)Semi.*': the semi-finals
  '(?i)Finals?': the final
roles:
  goalkeeper: the goalkeeper
  defender: the defender
  midfielder: the midfielder
  attacker: the forward
  substitute: the substitute
teams:
  - {who: home, text: the hosts}
  - {who: home, text: the home side}
  - {who: away, text: the visitors}
  - {who: away, text: the away side}
  - {who: ours, text: our side}
  - {who: ours, text: our team}
  - {who: manager, text: "{manager:possessive} side"}
