# The target task of Nguyen, Yoshino, Sakti and Nakamura: the users of 'health', and finer actions.
kind: conversation
name: health-new
acts: [Accept, Reject, Question, Hesitate]
labels:
  lying: [0, 1]
features: {visual: 600, acoustic: 384}
max_turns: 20

# How users do each act. With these and each action's `say`, it works in `chat` and `serve`. All are model-written.
examples:
  Accept: ["Yes.", "All right, I will try that.", "Okay, that sounds good.", "Sure, why not.", "You are right.",
    "I can do that.", "Fine, I will start tomorrow.", "Good idea, thank you.", "Yeah, that works for me.",
    "That makes sense. Count me in.", "No problem.", "I agree."]
  Reject: ["No.", "No, I do not want to.", "That is not for me.", "I don't have time for that.", "I hate exercise.",
    "No thanks, I am fine as I am.", "That will never work.", "I can't do that.", "I would rather not.",
    "It is too much trouble.", "Nope, forget it.", "I won't."]
  Question: ["Why?", "Why should I do that?", "How long would it take?", "What good would that do me?",
    "Does it really work?", "How often do I have to do it?", "Is that safe?", "Tell me more about it.",
    "Can you explain what you mean?", "what does it cost", "where would I do that", "I would like to know how it helps."]
  Hesitate: ["Hmm.", "I am not sure.", "Maybe.", "Well, I don't know.", "Let me think about it.", "Um, perhaps, some day.",
    "It sounds all right, but I have my doubts.", "I might, it depends.", "Hard to say.", "I can't decide."]

situations:
  accept: {acts: Accept, labels: {lying: 0}}
  false_accept: {acts: Accept, labels: {lying: 1}}
  reject: {acts: Reject, labels: {lying: 0}}
  false_reject: {acts: Reject, labels: {lying: 1}}
  question: {acts: Question, labels: {lying: 0}}
  hesitate: {acts: Hesitate, labels: {lying: 0}}

# The rewards are the paper's Table 5. Each parent is an action of 'health'.
actions:
  Offer_New:
    parent: Offer
    description: Propose a healthier habit for the first time.
    say: ["How about a brisk walk for twenty minutes each day?"]
    rewards: {start: 10, otherwise: -10}
  Offer_Change:
    parent: Offer
    description: Propose a different habit in place of the last one.
    say: ["Then how about going to bed half an hour earlier?", "You could swap one sweet drink a day for water.",
      "Or you could take the stairs in place of the lift."]
    rewards: {reject: 10, hesitate: 10, otherwise: -10}
  Framing_Argue:
    parent: Framing
    description: Give reasons for the proposed habit.
    say: ["A small habit like that lifts your mood, and you will sleep better.",
      "Most people feel the difference within two weeks."]
    rewards: {false_accept: 10, false_reject: 10, hesitate: 10, otherwise: -10}
  Framing_Answer:
    parent: Framing
    description: Answer the user's question about the proposed habit.
    say: ["It costs nothing, takes a few minutes a day, and is good for your heart.",
      "You start small, and do a little more each week."]
    rewards: {question: 10, otherwise: -10}
  End_Dialog:
    parent: End
    description: Close the conversation.
    say: ["I am glad to hear it. Good luck, and goodbye."]
    ends: true
    rewards: {accept: 100, otherwise: -100}

# The paper's corpus is private. This recipe makes a synthetic one, whose rewards are not comparable with the paper's.
callers:
  synthetic:
    dialogues: 24
    seed: 2
    skill: 0.8
    opening: {accept: .10, false_accept: .15, reject: .25, false_reject: .10, question: .20, hesitate: .20}
    rewarded:
      - action: Offer_Change
        then: {accept: .30, false_accept: .15, reject: .15, false_reject: .05, question: .15, hesitate: .20}
      - action: Framing_Answer
        situation: question
        then: {accept: .25, false_accept: .15, reject: .15, false_reject: .05, question: .15, hesitate: .25}
      - action: Framing_Argue
        then: {accept: .30, false_accept: .20, reject: .10, false_reject: .10, question: .15, hesitate: .15}
    stay: {accept: 0.85, otherwise: 0.6}
    drift: {reject: 2, false_reject: 1, hesitate: 1}
    speaker_spread: 0.3
    label_shift: 2.7
