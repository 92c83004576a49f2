reasons:
  asked: The caller asked for a person
  request: The caller asked about {request}
  not_understood: The line could not understand the caller
  refused: The booking was refused
  lookup: The caller's details could not be checked
  too_long: The call went on too long
  failed: The line could not finish the call
  cut_off: The call was cut off
results:
  completed: Already done, with reference {reference}
  pending: Sent and not yet confirmed, with reference {reference}
sheet:
  title: Bookings
  created: Time
  task: Task
  outcome: Status
  completed: Completed
  pending: Pending
  wrong: Judged wrong
  reference: Reference
  caller: Rang from
  call: Call
