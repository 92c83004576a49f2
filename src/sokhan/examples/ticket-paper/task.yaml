# The line of Habibi, Sameti and Setareh, "On-Line Learning of a Persian Spoken Dialogue System Using Real Training
# Data". It is here for study: it can end on wrong values, so start a real line from `ticket` or `ticket-fa`.
name: ticket-paper
language: fa

slots:
  origin:
    values: cities.csv
    label: مبدأ
    ask:
      - از کدام شهر حرکت می‌کنید؟
      - مبدأ سفرتان کجاست؟
    phrases: ["از {}", "مبدأ {}"]
  destination:
    values: cities.csv
    label: مقصد
    ask:
      - به کدام شهر می‌روید؟
      - مقصدتان کجاست؟
    phrases: ["به {}", "مقصد {}"]

# More ways that callers speak, in JSGF.
grammar: ticket.gram

# The line asks for an unknown slot, confirms a known one, or goes to its goal.
actions: [ask, confirm]

# At the goal it asks whether it was right, and ends whatever the answer.
ending: judgement
read_back: "از {origin} به {destination}. درست متوجه شدم؟"

rewards:
  success: 20
  wrong: 0
  turn: -1
max_turns: 25

# These callers say only what they are asked.
callers:
  volunteers: 0
  corrects: 0
  answer_flips: 0.02
  hangs_up: 0.02
