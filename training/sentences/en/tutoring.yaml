# Model-written sentences for a made-up line: a tutoring agency.
slots:
  subject:
    values: [maths, physics, chemistry, English, French, history, piano, biology]
    called:
      - [subj, subject, ""]
      - [topic, topic, What the pupil needs help with]
      - [course, course, ""]
      - [discipline, discipline, The subject to be taught]
      - [tuition_in, tuition in, ""]
  grade:
    kind: number
    called:
      - [yr, year group, ""]
      - [grade, grade, The pupil's year at school]
      - [school_year, school year, ""]
      - [form, form, Which class the child is in]
      - [grade_level, grade level, ""]
  age:
    kind: number
    called:
      - [age, age, ""]
      - [pupil_age, pupil's age, How old the learner is]
      - [student_age, student age, ""]
      - [yrs_old, years old, Age of the child]
      - [learner_age, age of learner, ""]
  lessons:
    kind: number
    called:
      - [freq, frequency, ""]
      - [per_week, lessons a week, How often the tutor comes]
      - [weekly_sessions, weekly sessions, ""]
      - [spw, sessions per week, Number of classes in each week]
      - [visits, weekly visits, ""]
  minutes:
    kind: number
    called:
      - [mins, minutes, ""]
      - [lesson_length, lesson length, "How long each class lasts, in minutes"]
      - [dur, duration, ""]
      - [session_len, session length, Minutes per sitting]
      - [slot_size, length, ""]
  start:
    kind: date
    called:
      - [start, start, ""]
      - [first_lesson, first lesson, When tuition begins]
      - [commence_dt, commencement, ""]
      - [from_date, from, Day of the opening session]
      - [begin_on, begin on, ""]
  exam:
    kind: date
    called:
      - [exam_dt, exam date, ""]
      - [test_day, test day, When the pupil sits the exam]
      - [deadline, deadline, ""]
      - [target_date, target date, Day of the assessment being prepared for]
      - [paper_on, paper on, ""]
sentences:
  "":
    - "my daughter's [fourteen](age) and struggling with [maths](subject)"
    - "he's in year [9](grade) and I'd like [two](lessons) lessons a week of [45](minutes) minutes"
    - "she sits her [chemistry](subject) paper on [May 18th](exam), so could someone begin [Monday](start)"
    - "sorry, my English is not so good, I need a teacher"
    - "[physics](subject) grade [11](grade) [3](lessons) times a week from [the 10th](start)"
    - "We've been through 2 tutors since September"
    - "[piano](subject) for a [seven](age) year old, [thirty](minutes) minutes at a go"
    - "he got 38 out of 100 in his mock"
    - "get going [tomorrow](start) if you can, the test is [the 29th](exam)"
  subject:
    - "[French](subject), the oral's on [April 20th](exam)"
    - "he's fine at biology, it's [history](subject)"
    - "[English](subject), she's [ten](age)"
  grade:
    - "[eight](grade), he's [13](age)"
    - "she's [sixteen](age), so year [eleven](grade)"
    - "[5](grade), in a class of 32"
  age:
    - "[twelve](age), his brother's 15"
    - "just turned [9](age) and in grade [4](grade)"
    - "her birthday was last Friday, hang on"
  age grade:
    - "[15](age), [10](grade)"
    - "year [six](grade) and she's [eleven](age)"
  lessons:
    - "[one](lessons) to begin with"
    - "[three](lessons), [sixty](minutes) minutes each"
    - "he has football 2 nights so only [2](lessons)"
  minutes:
    - "[forty](minutes), he can't sit for longer"
    - "[90](minutes), and just [one](lessons) a week"
    - "is it 30 pounds either way"
  lessons minutes:
    - "[2](lessons) and [50](minutes)"
    - "[75](minutes) minutes, [four](lessons) days a week"
  start:
    - "[next Tuesday](start)"
    - "the exam's [June 3rd](exam) so from [March 1st](start)"
    - "we're away till the 7th, so [the 8th](start)"
  exam:
    - "it's on [June 14th](exam), at 9 am"
    - "he takes it [the 25th](exam) and he's free to start [Saturday](start)"
  start exam:
    - "[February 8th](start) and [May 11th](exam)"
  read_back:
    - "no, he's IN year [ten](grade), he's not ten"
    - "[the 19th](exam) is when she takes it"
    - "make each one [45](minutes) minutes"
    - "come [three](lessons) times a week"
