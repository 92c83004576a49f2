# Model-written sentences for a made-up line: a babysitting service.
slots:
  start_time:
    kind: time
    called:
      - [start_time, start time, When the sitter should arrive]
      - [sit_from, sit from, Start of the babysitting]
      - [arrive_at, arrive at, Time the sitter gets there]
      - [begin_at, begin at, Hour the job begins]
      - [shift_start, shift start, Beginning of the shift]
  end_time:
    kind: time
    called:
      - [end_time, end time, When the sitter can leave]
      - [sit_until, sit until, End of the babysitting]
      - [leave_at, leave at, Time the sitter goes home]
      - [finish_at, finish at, Hour the job ends]
      - [shift_end, shift end, Close of the shift]
  sit_date:
    kind: date
    called:
      - [sit_date, sit date, Day the sitter is needed]
      - [date, date, Date of the job]
      - [care_day, care day, Which day needs care]
      - [job_date, job date, When to send a sitter]
      - [needed_on, needed on, Day of the babysitting]
  child_count:
    kind: number
    called:
      - [child_count, child count, Number of children to watch]
      - [kids, kids, How many kids there are]
      - [num_children, num children, Children needing care]
      - [charges, charges, Little ones in the sitter's care]
      - [headcount, headcount, Count of children at home]
  sitter_name:
    values: [Maddie, Joy, "Mrs. Alvarez", Tasha, April, Noor]
    called:
      - [sitter_name, sitter name, Sitter the family wants]
      - [caregiver, caregiver, Name of the caregiver]
      - [nanny, nanny, Who should watch the children]
      - [preferred_sitter, preferred sitter, Babysitter asked for by name]
      - [provider, provider, Person providing the care]
sentences:
  "":
    - "Hi! We finally have a date night [Friday](sit_date). Could someone come at [6 pm](start_time)?"
    - "I've got [two](child_count) wild little boys and need coverage until [10 pm](end_time)."
    - "I've heard [Maddie](sitter_name) is really good with toddlers. Mine is 3 years old."
    - "The kids are driving me nuts today. Anyone free [tomorrow](sit_date), [1 pm](start_time) to [5 pm](end_time)?"
    - "hello i need nanny for [3](child_count) childs, i come back home [9 pm](end_time)"
    - "Find me one who knows CPR. We head out at [7:30 pm](start_time)."
    - "My baby is such a joy but I need a nap. Is [later today](sit_date) possible?"
    - "We'd be home by [midnight](end_time), and we'd want her here by [7 pm](start_time)."
    - "I wouldn't mind [Mrs. Alvarez](sitter_name) again, on [the 6th](sit_date)."
    - "We have 2 dogs and [one](child_count) daughter. Is that all right?"
  start_time:
    - "Let's say [5:30](start_time), so I can get ready."
    - "All I know is we'll be back at [11 pm](end_time)."
    - "The movie's at 8, so [7:15 pm](start_time)."
    - "[4 pm](start_time), and stay through [8 pm](end_time) please"
  end_time:
    - "Probably [10:30 pm](end_time). We're not night owls."
    - "She should show up at [6 pm](start_time). Can the end be open?"
    - "Oh, [three](end_time) or so. And it's [four](child_count) kiddos."
    - "We're only going 2 miles away, so not late."
  start_time end_time:
    - "From about [9 am](start_time) till [2 pm](end_time)."
    - "I guess [6:30 pm](start_time)."
    - "She can go at [9 pm](end_time) if she starts at [5 pm](start_time)."
    - "I need someone up until [4:30](end_time)."
  sit_date:
    - "[The 13th](sit_date), it's our anniversary."
    - "[Today](sit_date), if at all possible! My sitter just canceled."
    - "Not tomorrow, Grandma has them. [Sunday](sit_date)."
    - "[april 9](sit_date) beginning [noon](start_time)"
  child_count:
    - "Just [one](child_count), and she's an easy one."
    - "[Three](child_count) of them, the oldest is 10 years old."
    - "We have [two](child_count) sweet girls and 3 cats."
    - "It's [five](child_count) munchkins with the cousins. Until [8 pm](end_time)."
    - "Does a 14 year old count?"
  sitter_name:
    - "The kids adore [Joy](sitter_name)."
    - "Maybe someone like [Tasha](sitter_name)? She has 5 stars."
    - "Whoever we had back in April."
    - "My neighbor says [April](sitter_name) is wonderful."
    - "They go to Little Joy Preschool, so anyone from there."
  read_back:
    - "Yes! You're a lifesaver today."
    - "Can she stay till [11:30 pm](end_time)?"
    - "No, we need her there at [5 pm](start_time)."
    - "It's [three](child_count), I forgot my nephew."
    - "I'd really like [Noor](sitter_name), and on [the 21st](sit_date)."
    - "Oh joy, that's perfect. Thank you."
    - "Sure. Is it 20 bucks an hour?"
