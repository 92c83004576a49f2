# The source task of Nguyen, Yoshino, Sakti and Nakamura: persuade a user, who may lie, to take up a healthier habit.
kind: conversation
name: health
acts: [Accept, Reject, Question, Hesitate]
labels:
  lying: [0, 1]
features: {visual: 600, acoustic: 384}
max_turns: 20

situations:
  accept: {acts: Accept, labels: {lying: 0}}
  false_accept: {acts: Accept, labels: {lying: 1}}
  reject: {acts: Reject, labels: {lying: 0}}
  false_reject: {acts: Reject, labels: {lying: 1}}
  question: {acts: Question, labels: {lying: 0}}
  hesitate: {acts: Hesitate, labels: {lying: 0}}

# The rewards are the paper's Table 4.
actions:
  Offer:
    description: Propose a healthier habit.
    rewards: {start: 10, reject: 10, hesitate: 10, otherwise: -10}
  Framing:
    description: Give reasons or information about the proposed habit.
    rewards: {start: -10, accept: -10, otherwise: 10}
  End:
    description: Close the conversation.
    ends: true
    rewards: {accept: 100, otherwise: -100}

# The paper's corpus is private. This recipe makes a synthetic one, whose rewards are not comparable with the paper's.
callers:
  synthetic:
    dialogues: 51
    seed: 1
    skill: 0.8
    opening: {accept: .10, false_accept: .15, reject: .25, false_reject: .10, question: .20, hesitate: .20}
    rewarded:
      - action: Offer
        then: {accept: .30, false_accept: .15, reject: .15, false_reject: .05, question: .15, hesitate: .20}
      - action: Framing
        situation: question
        then: {accept: .25, false_accept: .15, reject: .15, false_reject: .05, question: .15, hesitate: .25}
      - action: Framing
        then: {accept: .30, false_accept: .20, reject: .10, false_reject: .10, question: .15, hesitate: .15}
    stay: {accept: 0.85, otherwise: 0.6}
    drift: {reject: 2, false_reject: 1, hesitate: 1}
    speaker_spread: 0.3
    label_shift: 2.7
