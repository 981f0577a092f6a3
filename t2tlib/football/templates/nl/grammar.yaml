# How Dutch writes numbers, names and places. The tables map a regular expression to its replacement;
# the first row that matches the whole text counts.
format: 1
and: en
thousands: "."
score_order: home  # "won met 1-2"
substitute: invaller
pronoun: hij
numbers: [nul, één, twee, drie, vier, vijf, zes, zeven, acht, negen, tien, elf, twaalf, dertien, veertien,
          vijftien, zestien, zeventien, achttien, negentien, twintig]
weekdays: [maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag]
ordinals:
  '1': eerste
  '2': tweede
  '3': derde
  '4': vierde
  '5': vijfde
  '6': zesde
  '7': zevende
  '8': achtste
  '9': negende
  '10': tiende
  '11': elfde
  '12': twaalfde
  '(\d+)': '\1e'
capitals:
  'één(.*)': 'Eén\1'
  'ij(.*)': 'IJ\1'
forms: {}
articles: {}
stadiums:
  '((?:Sportpark|Sportcomplex|Wembley)\b.*)': 'op \1'
  '((?:De|Het|Stadion) .*)': 'in \1'
  '(?i)(.*(?:stadion|stadium|dome)\b.*)': 'in het \1'
  '(?i)(.*(?:arena|borg))': 'in de \1'
cities:
  '(.*)': 'in \1'
competitions:
  'Euro (\d{4})': 'op het EK \1'
  'World Cup (\d{4})': 'op het WK \1'
  '(.*)': 'in de \1'
rounds:  # the text is "ROUND / COMPETITION", the competition as the table above left it
  'Group (\w+) / \w+ (.*)': 'in groep \1 van \2'
  'Round of 32 / \w+ (.*)': 'in de zestiende finales van \1'
  'Round of 16 / \w+ (.*)': 'in de achtste finales van \1'
  '(?i)Quarter-?finals? / \w+ (.*)': 'in de kwartfinale van \1'
  '(?i)Semi-?finals? / \w+ (.*)': 'in de halve finale van \1'
  '(?i)(?:Match for third place|Third.place.*) / \w+ (.*)': 'in de troostfinale van \1'
  'Final / \w+ (.*)': 'in de finale van \1'
next_rounds:
  '(?i)Round of 16': de achtste finales
  '(?i)Quarter.*': de kwartfinale
  '(?i)Semi.*': de halve finale
  '(?i)Finals?': de finale
roles:
  goalkeeper: de doelman
  defender: de verdediger
  midfielder: de middenvelder
  attacker: de aanvaller
  substitute: de invaller
teams:  # a club takes a singular verb, so plurals come only after a preposition
  - {who: home, text: de thuisploeg}
  - {who: home, text: de thuisclub}
  - {who: home, text: de gastheren, after: '\b(voor|van|aan|bij|namens) '}
  - {who: away, text: de bezoekers, after: '\b(voor|van|aan|bij|namens) '}
  - {who: away, text: de gasten, after: '\b(voor|van|aan|bij|namens) '}
  - {who: away, text: de uitploeg}
  - {who: ours, text: onze ploeg}
  - {who: ours, text: ons team}
  - {who: manager, text: "de ploeg van {manager}", after: '(?<!van )'}
names: {
  Albania: Albanië, Algeria: Algerije, Argentina: Argentinië, Armenia: Armenië, Australia: Australië,
  Austria: Oostenrijk, Azerbaijan: Azerbeidzjan, Belgium: België, Bosnia-Herzegovina: Bosnië en Herzegovina,
  Bosnia and Herzegovina: Bosnië en Herzegovina, Brazil: Brazilië, Bulgaria: Bulgarije, Cameroon: Kameroen,
  Cape Verde: Kaapverdië, Chile: Chili, Côte d'Ivoire: Ivoorkust, Croatia: Kroatië, Czech Republic: Tsjechië,
  Czechia: Tsjechië, Denmark: Denemarken, Egypt: Egypte, England: Engeland, Estonia: Estland,
  France: Frankrijk, Georgia: Georgië, Germany: Duitsland, Greece: Griekenland, Haiti: Haïti,
  Hungary: Hongarije, Iceland: IJsland, Iraq: Irak, Ireland: Ierland, Israel: Israël, Italy: Italië,
  Ivory Coast: Ivoorkust, Jordan: Jordanië, Kazakhstan: Kazachstan, Latvia: Letland, Lithuania: Litouwen,
  Luxembourg: Luxemburg, Morocco: Marokko, Netherlands: Nederland, New Zealand: Nieuw-Zeeland,
  North Korea: Noord-Korea, North Macedonia: Noord-Macedonië, Northern Ireland: Noord-Ierland,
  Norway: Noorwegen, Poland: Polen, Republic of Ireland: Ierland, Romania: Roemenië, Russia: Rusland,
  Saudi Arabia: Saoedi-Arabië, Scotland: Schotland, Serbia: Servië, Slovakia: Slowakije, Slovenia: Slovenië,
  South Africa: Zuid-Afrika, South Korea: Zuid-Korea, Soviet Union: de Sovjet-Unie, Spain: Spanje,
  Sweden: Zweden, Switzerland: Zwitserland, Tunisia: Tunesië, Turkey: Turkije, Türkiye: Turkije,
  Ukraine: Oekraïne, United States: Amerika, USA: Amerika, Uzbekistan: Oezbekistan,
  West Germany: West-Duitsland, Yugoslavia: Joegoslavië,
  Berlin: Berlijn, Cologne: Keulen, Lisbon: Lissabon, London: Londen, Moscow: Moskou, Paris: Parijs,
  Saint Petersburg: Sint-Petersburg, Vienna: Wenen,
}
