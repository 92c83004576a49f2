# How English is heard. The fields are explained in docs/adding-a-language.md.
model: openai/whisper-base
alphabet: A-Za-z
marks: ".,?!"
endings: [st, nd, rd, th]
leading_on: [to, from, and, but, or, on, at, for, in, of, with, the, a, my, um, uh, er]

usual:
  before: {"I want": 1, "I'd like": 1, "I want to go": 1, "I'm going": 1, "I said": 1, "it's": 1, make it: 1, for: 1, "on": 1, at: 1, um: 1}
  after: {please: 3, thanks: 1, thank you: 1}
  "yes": {"yes": 6, yeah: 2, "yes that's right": 1, "that's right": 1, correct: 1, sure: 0.5, okay: 0.5,
    <acts.yes>: 1, <acts.agreed>: 1}
  "no": {"no": 8, nope: 0.5, "no that's wrong": 1, <acts.no>: 2}
  bye: {goodbye: 4, never mind: 1} # a bare "bye" is too like "five" to be expected
  thanks: {thank you: 3, thanks: 2, no thanks: 1, no thank you: 1}
  drop: {forget it: 3, forget that: 1, never mind: 2, cancel that: 1, leave it: 1}
  decline: {"no": 3, no thanks: 3, no thank you: 1, none: 2, nothing: 2, neither: 0.5, skip it: 0.5, "I don't have one": 0.5}
  and: {and: 3, and a: 2, and the: 0.5, plus: 0.3}
  every: {both: 2, all of them: 1, everything: 0.5}
  digit: {<numbers.unit>: 9, zero: 1, oh: 0.2}
  number: {<numbers.unit>: 9, zero: 1, <numbers.ten_up>: 2, <patterns.short_numeral>: 8}
  day: {<numbers.unit_th>: 4, twenty <numbers.unit_th>: 4, <numbers.ordinal>: 6, <patterns.short_numeral> <*ending>: 60}
  ending: {th: 7, st: 1, nd: 1, rd: 1}
  date:
    tomorrow: 2
    today: 1
    the day after tomorrow: 0.5
    <dates.weekday>: 3
    next <dates.weekday>: 1
    this <dates.weekday>: 0.5
    <dates.month> <*day>: 2
    <dates.month> the <*day>: 1
    <dates.month> <numbers.small>: 1
    the <*day> of <dates.month>: 2
  time:
    <numbers.small> a.m.: 1
    <numbers.small> p.m.: 1
    <numbers.small> o'clock: 1
    <numbers.small> <numbers.ten_up>: 1

wishing: [I want to, I want a, I'd like to, I'd like a, I would like to, I need to, I need a, can I, can you, could you,
  please, hello, actually, my, the]

pace: 0.9
lead: 0.4
habit_weight: 0.85
slack: 0.03
letters_a_second: 14.5
unknown: 0.01
stray: 0.3
width: 16
spread: 5
temperature: 1.1
belief: [0.8, 0.5, 5.3]
belief_in_grave: [2, 1.5, 6.6]
