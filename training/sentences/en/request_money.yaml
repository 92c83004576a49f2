# Model-written sentences for a made-up line: asking one person to pay another.
slots:
  payer:
    values: [Amanda, Diego, Bill, Keisha, Mark, Yusuf, Grace, Hannah]
    called:
      - [payer, payer, Person who will pay]
      - [request_from, request from, Who is asked for the money]
      - [debtor, debtor, The one who owes]
      - [sender, sender, Contact the money comes from]
      - [charge_to, charge to, Person being charged]
  payee:
    values: [Amanda, Diego, Bill, Keisha, Mark, Yusuf, Grace, Hannah]
    called:
      - [payee, payee, Person who gets the money]
      - [pay_to, pay to, Who should receive the payment]
      - [creditor, creditor, The one who is owed]
      - [recipient, recipient, Contact the money goes to]
      - [beneficiary, beneficiary, Person being paid back]
  amount:
    kind: number
    called:
      - [amount, amount, Dollars to be paid]
      - [total, total, Sum of money requested]
      - [usd, usd, Amount in US dollars]
      - [value, value, How much is owed]
      - [request_amount, request amount, Size of the payment]
  due_date:
    kind: date
    called:
      - [due_date, due date, Day the payment is due]
      - [pay_by, pay by, Deadline for paying]
      - [settle_on, settle on, When to settle up]
      - [date, date, Date of the payment]
      - [deadline, deadline, Last day to send the money]
sentences:
  "":
    - "Hey! So [Diego](payer) owes [Amanda](payee) [forty](amount) bucks for dinner. Can you set that up?"
    - "I need to split the bill for 3 pizzas. Hit up [Keisha](payer) for [18](amount) dollars."
    - "[Yusuf](payee) covered the whole cabin, bless him, and should get [200](amount) back."
    - "Could you nudge [Hannah](payer) to pay up by [Friday](due_date)? Thanks a bunch."
    - "hello, [Grace](payee) must receive [75](amount) dollar, and who pays is [Mark](payer)"
    - "I'm doing the house budget today. Please charge [Bill](payer) [sixty](amount)."
    - "Let's get [Amanda](payee) reimbursed for the 4 tickets. It comes out of [Diego](payer)'s pocket."
    - "Can you mark this as urgent? [Keisha](payee) is waiting on her money."
    - "I'd like [Mark](payer) to chip in [25](amount) measly bucks, [today](due_date) if possible."
    - "Is there a grace period on these? I want to make a new one."
    - "[Hannah](payee) lent [Yusuf](payer) [ninety](amount) dollars and it's time to square up."
  payer:
    - "That would be [Bill](payer). He always forgets."
    - "Well, it's going into [Grace](payee)'s account, I know that."
    - "[Diego](payer) is on the hook for it, all [50](amount)."
    - "The one who's owed is [Amanda](payee). Let me check who didn't pay."
    - "Ask [Keisha](payer), please, on behalf of [Mark](payee)."
    - "Hang on, let me look at the bill."
  payee:
    - "Oh, [Hannah](payee). She fronted the cash."
    - "[Yusuf](payer) is footing it, if that's what you mean."
    - "It's for [Mark](payee), and [Grace](payer) is paying."
    - "please collect it off [Amanda](payer)"
    - "[Bill](payee) gets it. Due on [the 15th](due_date)."
  payer payee:
    - "[Diego](payer) pays, [Keisha](payee) collects."
    - "[Grace](payee) should be paid by [Hannah](payer). Sorry, it's confusing."
    - "The money ends up with [Yusuf](payee)."
    - "[Mark](payer) borrowed it off [Bill](payee)."
    - "Just bill [Amanda](payer) for now."
  amount:
    - "It came to [thirty five](amount) bucks for 2 rounds."
    - "Make it [120](amount). That's for 3 nights."
    - "Let's say [fifteen](amount), and it's [Diego](payee) who gets it."
    - "I have 2 receipts here, give me a second."
    - "is [300](amount) american dollars"
  due_date:
    - "[The 1st](due_date) would be fair, I think."
    - "Tomorrow is too soon, he's broke. [Next Friday](due_date)."
    - "[Later today](due_date), ideally. [Keisha](payer) already knows."
    - "No rush, I just wanted it off my list today."
  read_back:
    - "Yep, send it. Thanks for your help today."
    - "No no, [Hannah](payer) is the one paying!"
    - "Sorry, it should reach [Bill](payee)."
    - "Oops, it's [45](amount), I forgot the tip."
    - "Correct. Please mark it as rent."
    - "You've got it backwards. [Grace](payee) is owed, [Yusuf](payer) owes."
    - "Give her until [the 20th](due_date), and round it to [80](amount)."
