# Model-written sentences for a made-up line: a wire between accounts.
slots:
  debit_account:
    values: [checking, savings, brokerage, money market, business, college fund]
    called:
      - [debit_account, debit account, Account the money leaves]
      - [source_account, source account, Account that funds the wire]
      - [from_acct, from acct, Where the funds are drawn]
      - [withdraw_from, withdraw from, Account to be debited]
      - [funding_account, funding account, Which account pays]
  credit_account:
    values: [checking, savings, brokerage, money market, business, college fund]
    called:
      - [credit_account, credit account, Account the money enters]
      - [target_account, target account, Account that receives the wire]
      - [to_acct, to acct, Where the funds are deposited]
      - [deposit_into, deposit into, Account to be credited]
      - [receiving_account, receiving account, Which account gets paid]
  wire_amount:
    kind: number
    called:
      - [wire_amount, wire amount, Dollars to be wired]
      - [amount, amount, Sum of the transfer]
      - [usd_total, usd total, Total in US dollars]
      - [funds, funds, How much money to move]
      - [principal, principal, Amount before any fees]
  send_date:
    kind: date
    called:
      - [send_date, send date, Day the wire goes out]
      - [value_date, value date, Date the funds should move]
      - [execute_on, execute on, When to run the transfer]
      - [date, date, Date of the wire]
      - [scheduled_day, scheduled day, Day the transfer is scheduled]
sentences:
  "":
    - "Hi, I'm just checking whether I can wire [500](wire_amount) bucks into my [savings](credit_account)."
    - "Good morning! Please pull [2000](wire_amount) out of [brokerage](debit_account). I've got a roof to fix."
    - "I'd like to top up the [college fund](credit_account) using my [checking](debit_account)."
    - "I got paid today, woohoo! Stash [300](wire_amount) in [money market](credit_account)."
    - "hello, my [business](debit_account) account should pay [1500](wire_amount) dollars on [the 10th](send_date)"
    - "How many business days does a wire take? I need to do one."
    - "My [checking](credit_account) is running low. Could you tap [savings](debit_account) for [eight hundred](wire_amount)?"
    - "I have 3 accounts with you folks and want to move some money [later today](send_date)."
    - "Let's drain the [money market](debit_account) a bit, say [4000](wire_amount), on [Friday](send_date)."
    - "I want to fund my [brokerage](credit_account). Is there a fast way, a free one?"
    - "Please debit [savings](debit_account) and credit [business](credit_account). Much appreciated."
  debit_account:
    - "Use my [checking](debit_account), please. There should be enough."
    - "It needs to land in [savings](credit_account). Whichever has the most."
    - "[Brokerage](debit_account), and it's bound for the [college fund](credit_account)."
    - "Hold on, I'm checking my balances."
    - "The [business](debit_account) one. Take [650](wire_amount)."
    - "I want the [money market](credit_account) receive it."
  credit_account:
    - "Oh, put it in [savings](credit_account). I'm trying to be good."
    - "It's coming out of [checking](debit_account), did I say that?"
    - "[College fund](credit_account). She's 16 years old already!"
    - "The [business](credit_account) account, drawn on [money market](debit_account)."
    - "That's my wife's business, let me ask her."
  debit_account credit_account:
    - "[Savings](debit_account), then [checking](credit_account)."
    - "[Brokerage](credit_account) gets it and [checking](debit_account) covers it."
    - "I'd be dipping into the [college fund](debit_account), sadly."
    - "It should show up in [business](credit_account)."
    - "money is leaving [money market](debit_account) and arriving [savings](credit_account)"
  wire_amount:
    - "Let's do [twelve hundred](wire_amount) even."
    - "[250](wire_amount) bucks. That's 2 months of dues."
    - "Just [90](wire_amount), and send it [tomorrow](send_date)."
    - "Is the fee still 25 dollars?"
    - "About [5,000](wire_amount), taken out of [savings](debit_account)."
  send_date:
    - "[Today](send_date) works, before the cutoff please."
    - "The mortgage hits on the 5th, so [the 3rd](send_date)."
    - "Not today, my check hasn't cleared. [Monday](send_date)."
    - "[february 15](send_date), into [checking](credit_account)"
  read_back:
    - "Yes, that's all for today. Thank you!"
    - "No, [savings](debit_account) is the one being charged."
    - "Sorry, I want it sitting in [brokerage](credit_account)."
    - "Make it [700](wire_amount), on [the 22nd](send_date)."
    - "Right. Thanks for checking with me."
    - "Looks good. Nice doing business with you."
    - "Whoa, reversed! [Checking](credit_account) should go up and [business](debit_account) should go down."
