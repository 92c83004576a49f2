# For a line with several tasks. The sentences are model-written.

encoder:
  name: sentence-transformers/all-MiniLM-L6-v2

prompts: # in place of those in prompts.yaml, as the call goes on after a task, and another may have booked
  completed: That is done.
  pending: Your request has been sent, but it is not confirmed yet.
  failed: Sorry, I could not finish that.
  leave: Shall I end the call, and leave this unfinished?
  left: I have left that unfinished. Goodbye.
  no_person: Sorry, there is nobody to put you through to here. Goodbye.
  cannot_undo: Sorry, I cannot do that on this line.
between_tasks:
  leave: Shall I end the call?
  left: Thank you for calling. Goodbye.
  failed: Sorry, I could not help. Goodbye.
# A description is said as a verb phrase, unless one on the line begins like this.
noun_phrase: '(an?|the|our|your|\w{3,}ing)\b|((?!(an?|the|my|your)\b)\S+ ){1,3}(service|provider)\b'
with_nouns:
  confirm_task: "Is this about {task}?"
  choose_task: "Is this about {first}, or {second}?"
  keypad_task: "For {task}, press {code}."
  tasks: "I can help with {tasks}."
  some_tasks: "Among other things, I can help with {tasks}."
  resume: "Shall we go on with {task}?"
last_choice: " or "

instead: [instead, rather, forget, never mind, changed my mind, scrap that, i meant]
negations: [don't want to, do not want to, don't wanna, don't need to, not trying to, not calling to, don't cancel,
  do not cancel, don't book, do not book, don't change, not to, not a]
# Beside these, a no does not end the call.
wait: [wait, hold on, hang on, one moment, a moment, a minute, one second, a second, a sec]

nothing_more:
  - "no"
  - no thanks
  - no thank you
  - nope
  - that's all
  - that is all I needed
  - that will be all for now
  - that's it, thanks
  - that's everything for today
  - nothing else
  - nothing more, thank you
  - not right now
  - not at the moment
  - not today
  - I'm good
  - I'm all set
  - I'm fine, thanks
  - we're done here
  - I am finished
  - that should do it
  - that covers it
  - that's enough
  - all good
  - I don't need anything else
  - I have everything I need
  - I don't think so
  - no further help needed
  - thanks
  - thank you very much
  - thanks a lot for your help
  - thanks so much, you've been very helpful
  - I appreciate it
  - thanks for the assistance
  - thanks for sorting that out
  - great, cheers
  - perfect, have a nice day
  - goodbye
  - bye for now

no_task:
  - hello
  - hi there, good morning
  - good afternoon, how are you
  - "yes"
  - yes please
  - yes thanks
  - yes, thank you
  - yes there is
  - one more thing
  - something else
  - say that again please
  - can you repeat that
  - yeah, there is one more thing
  - okay, sure
  - that's right
  - that is wrong
  - sorry, what was that
  - hold on a moment
  - I'm not sure
  - I don't know
  - I want
  - I want a
  - I need a
  - I want some
  - I need something
  - I would like to
  - I'd like some help please
  - can you help me
  - could you do something for me
  - I have a question
  - I'm calling about something
  - I am looking for
  - can I get some information
  - can you find one for me
  - what can you do
  - tell me
  - do you know
  - what is it
  - where is that
  - who is this
  - why is that
  - how do I do that
  - is there a way to
  - my name is
  - the first one
  - the other one
  - one two three
  - today or tomorrow
  - next Friday morning
  - on the fifth of March
  - at half past four
  - for two
