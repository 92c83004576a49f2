# How English is said aloud. The fields are explained in docs/adding-a-language.md.
voice: en_US-ljspeech-medium

numbers: {0: zero, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten,
  11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen, 18: eighteen,
  19: nineteen, 20: twenty, 30: thirty, 40: forty, 50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety}
scales: {100: hundred, 1000: thousand, 1000000: million, 1000000000: billion}
point: point
days: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
  fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth, twenty-first, twenty-second,
  twenty-third, twenty-fourth, twenty-fifth, twenty-sixth, twenty-seventh, twenty-eighth, twenty-ninth, thirtieth,
  thirty-first]
date: ["{weekday}", "the {day} of", "{month}", "{year}"]
times:
  0: ["{hour}", "o'clock"]
  1: ["{hour}", "oh", "{minute}"]
  10: ["{hour}", "{minute}"]
letter: "{}-" # or A would be read as the article

callers:
  voices: [en_US-john-medium, en_US-ljspeech-medium, en_GB-cori-high, "espeak:en-us+m2", "espeak:en-us+f4"]
  answers:
    list: ["{value}.", "{phrase}.", "{phrase}, please.", "It's {value}.", "{value}, please."]
    number: ["{value}.", "{phrase}.", "{phrase}, please.", "{value}, please."]
    date: ["{value}.", "{phrase}, please.", "Make it {value}."]
    time: ["{value}.", "At {value}.", "{phrase}, please."]
    digits: ["{value}.", "It's {value}."]
  several: ["{phrases}.", "{phrases}, please."]
  agree: ["Yes.", "Yes, please.", "Yes, that's right.", "That's right.", "Yeah."]
  refuse: ["No.", "No, that's wrong.", "No, that's not right."]
  correct: ["No, {phrases}.", "No, I said {phrases}."]
  indifferent: ["I don't mind.", "It doesn't matter."]
  goodbye: ["Thank you, goodbye.", "That's all, goodbye."]
  decline: ["No, thanks.", "None."]
  names: [Anna Clark, Peter Novak, Omar Hassan, Julia Stone, Ben Carter]
  texts: [A quiet corner would be nice, Ring the bell twice]
  dates: ["the {day} of {month}", "{month} the {day}", "{month} {day}"]
  near_dates: {1: tomorrow, 2: the day after tomorrow, 3: "{weekday}", 4: "this {weekday}", 5: "{weekday}"}
