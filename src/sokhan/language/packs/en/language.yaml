calendar: gregorian
week_starts: 0 # Monday

letters: {"’": "'", "‘": "'", "ʼ": "'", "`": "'", "–": "-", "&": " and ", "⁄": "/"}
rewrites:
  - ["\\bwe'd\\b", we would] # and not Wednesday
  - ["'", ""]
  - ['\b(uh[- ]?huh|mm?[- ]?hmm?)\b', ' uhhuh ']
  - ['\b(uh[- ]uh|nuh[- ]uh)\b', ' uhuh ']
  - ['\b(uh+|um+|erm*|hm+|ah+)\b', ' ']
  - ['(?<![\d,])(\d{1,3}),(\d{3})(?:,(\d{3}))?(?![,]?\d)', '\1\2\3']
  - ['(?<![\d.,])(\d{1,3})(\.|, )(\d{3})\2(\d{3})(?![.,]? ?\d)', '\1\3\4']
  - ['(?<=\d)(?: : ?|;)(?=\d\d(?!\d))', ':']
  - ['(?<![\d,])(\d\d?),(\d\d),(?:(\d\d),)?(\d{3})(?![,]?\d)', '\1\2\3\4'] # lakhs and crores
  - ['(?<=\d),(?=\d{1,3}(?!\d))', '.'] # a decimal comma
  - ['(?<![\w.])\.(?=\d)', '0.']
  - ['\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirty)ish\b', '\1 ish']
  - ['(?<=\d) ?[*×^] ?(?=-?\d)', ' times ']
  - ['(?<=\d) ?\+ ?(?=\d)', ' plus ']
  - ['(?<!\S)[-−](?=\d)|^ *[-−] (?=\d)', 'minus ']
patterns:
  numeral: '\d+'
  short_numeral: '\d\d?'
  two_digits: '\d\d'
  three_digits: '\d{3}'
  year: '(19|20|21)\d\d'
  short_year: '0\d|2[5-9]|[3-9]\d' # no hour
  clock_figures: '([01]?\d|2[0-3])[0-5]\d'
sounds: # a capital stands for a sound that has no letter of its own
  alike:
    - ['\bkn', 'n']
    - ['\bwr', 'r']
    - ['ph', 'f']
    - ['igh', 'i']
    - ['s?sh|sch', 'S']
    - ['t?ch', 'C']
    - ['zh|d?ge\b|dj', 'j']
    - ['(?<=[tdwr])h', '']
    - ['c(?=[eiy])', 's']
    - ['gh|kh|ck|[cq]', 'k']
    - ['x', 'ks']
    - ['(?<=[aeo])w(?![aeiou])|oo|ou', 'u']
    - ['w', 'v']
    - ['e[eay]|ie|y', 'i']
    - ['(?<=[aeiou])h(?![aeiou])', '']
    - ['([a-zA-Z]) ?(?=\1)', '']
  faint:
    - ['[aeiouh]', '']
  close:
    - ['[pfv]', 'b']
    - ['d', 't']
    - ['g', 'k']
    - ['[zSCj]', 's']
    - ['m', 'n']
    - ['l', 'r']
item_endings: [s, es]
name_suffixes: [s] # Maria's
label_phrases: ["{label} {}", "{label} is {}", "{label} to {}", "{label} should be {}", "{} is the {label}", "{} is my {label}"]
label_forms: ["{label}", "{label}s"] # also "the date's wrong"
kind_labels: {date: [date, day], time: [time, hour], digits: [number], name: [name], code: [code, reference]}
swap_phrases: ["change {old} to {}", "replace {old} with {}", "{label} from {old} to {}"]

weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
months: [January, February, March, April, May, June, July, August, September, October, November, December]
figure_orders: [dmy, mdy, ymd]
date_format: "{weekday} {day} {month} {year}"
time_formats: {0: "{hour12}:{minute} am", 12: "{hour12}:{minute} pm"}
comma: ", "
last_comma: " and "
after_one:
  - ['^ people\b', ' person']
  - ['^ children\b', ' child']
  - ['^ (\w+(?:ch|sh|ss|x))es\b', ' \1']
  - ['^ (\w{2,})ies\b', ' \1y']
  - ['^ (\w{2,}[^\Wsuia])s\b', ' \1']
