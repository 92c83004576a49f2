# Model-written sentences for a made-up line: a bank's transfers between a customer's accounts.
slots:
  source:
    values: [checking, savings, joint account, business account, money market, holiday fund, credit card]
    called:
      - [from_acct, from account, ""]
      - [source, source, Account the money is taken out of]
      - [debit_account, debit account, ""]
      - [payer_acct, paying account, The account that funds the transfer]
      - [withdraw_from, withdraw from, ""]
      - [src, src, Which balance goes down]
  target:
    values: [checking, savings, joint account, business account, money market, holiday fund, credit card]
    called:
      - [to_acct, to account, ""]
      - [target, target, Account the money is put into]
      - [credit_account, credit account, ""]
      - [payee_acct, receiving account, The account that gets the funds]
      - [deposit_to, deposit to, ""]
      - [beneficiary, beneficiary, Which balance goes up]
  amount:
    kind: number
    called:
      - [amt, amt, ""]
      - [amount, amount, How much money to move]
      - [sum, sum, ""]
      - [value_usd, dollars, Size of each transfer in dollars]
      - [transfer_value, transfer value, ""]
  times:
    kind: number
    called:
      - [reps, repeats, ""]
      - [occurrences, occurrences, How many times the transfer is made]
      - [n_payments, number of payments, ""]
      - [months, months, For how many months it recurs]
      - [instalments, instalments, ""]
  first:
    kind: date
    called:
      - [exec_dt, execution date, ""]
      - [first_payment, first payment, Day the money first moves]
      - [start, start, ""]
      - [send_on, send on, When the transfer should go through]
      - [effective, effective date, ""]
  last:
    kind: date
    called:
      - [stop_dt, stop date, ""]
      - [final_payment, final payment, Day the standing order ends]
      - [until, until, ""]
      - [expires, expiry, After this day nothing more is sent]
      - [end_on, end on, ""]
sentences:
  "":
    - "move [200](amount) from [checking](source) to [savings](target)"
    - "top up my [holiday fund](target) with [fifty](amount) dollars out of the [joint account](source)"
    - "I want to pay off the [credit card](target) using my [savings](source) on [Friday](first)"
    - "I'm just checking whether you do standing orders"
    - "put [75](amount) a month into [money market](target), [twelve](times) times, beginning [March 1st](first)"
    - "my [business account](target) is overdrawn, cover it from [checking](source)"
    - "[500](amount) bucks [savings](source) to [checking](target) [today](first)"
    - "I was charged 35 dollars on Monday and I don't know why"
    - "Take [1,200](amount) out of [money market](source) and keep doing it until [December 15th](last)"
    - "[savings](target) should get [300](amount) and the [joint account](source) should pay it"
  source:
    - "use the [business account](source)"
    - "[savings](source), there's about 4000 in there"
    - "it's going into [checking](target), so draw on the [holiday fund](source)"
    - "hang on I'm checking, I have 3 accounts"
    - "[joint account](source), [eighty](amount) dollars"
  target:
    - "stick it in [savings](target)"
    - "the [credit card](target), the one ending 4417"
    - "[checking](target), and it needs to go [tomorrow](first)"
    - "not savings, the [holiday fund](target)"
  source target:
    - "[checking](source) [money market](target)"
    - "into [savings](target) out of the [business account](source)"
    - "debit the [joint account](source) and credit [checking](target)"
  amount:
    - "[six hundred](amount)"
    - "[40](amount) each time, for [6](times) months"
    - "my rent's 950 so send [1000](amount)"
    - "[250](amount), and take it from [savings](source) rather"
  times:
    - "[ten](times) in all"
    - "[3](times) payments of [150](amount)"
    - "just keep going till [June 30th](last)"
    - "do it [four](times) times, I get paid on the 25th"
  first:
    - "kick it off on [the 1st](first)"
    - "[April 5th](first), with the last one on [September 5th](last)"
    - "I get paid Thursday so [Friday](first)"
  last:
    - "stop after [November 1st](last)"
    - "wind it up on [August 20th](last), and don't begin before [May 20th](first)"
    - "my daughter turns 18 soon, so let me think"
  first last:
    - "[February 1st](first) and [July 1st](last)"
    - "ending [October 3rd](last) starting [monday](first)"
  amount times:
    - "[90](amount), [5](times)"
    - "[eight](times) lots of [twenty five](amount)"
  read_back:
    - "no it comes out of [savings](source)"
    - "[fifteen](amount), not fifty"
    - "no the [joint account](target) is the one receiving it"
    - "only do it [two](times) times"
    - "yes, will it show within 2 hours"
