# Cancelling a booking and asking after one, which both take a reference and a name. Model-written.
started: 2027-03-01T09:00
lookups:
  passenger:
    - when: {reference: "482913", passenger: زهرا محمدی}
      status: accepted
      facts: {origin: تهران, destination: یزد, leaving: 2027-03-05, seats: 2, standing: قطعی است}
    - {status: refused, say: بلیتی با این کد و این نام پیدا نکردم., slots: [reference, passenger]}

calls:
  cancelling:
    - caller: یه بلیط گرفته بودم می‌خوام پسش بدم
      task: cancel
    - caller: ۴۸۲۹۱۳
      ask: [passenger]
      never_says: یزد
    - caller: به اسم خودمه، زهرا محمدی
      says: [از تهران به یزد, لغوش کنم؟]
    - caller: آره کنسلش کنید
      result: {reference: "482913", passenger: زهرا محمدی}
      says: لغو شد

  everything in the first sentence:
    - &cancel
      caller: بلیت ۴۸۲۹۱۳ به نام زهرا محمدی رو کنسل کنید
      says: لغوش کنم؟
    - keys: "1"
      result: {reference: "482913", passenger: زهرا محمدی}

  second thoughts cancel nothing:
    - *cancel
    - caller: نه نه لغو نکنید، پشیمون شدم
      never_says: لغو شد
      task: null

  a question cancels nothing:
    - *cancel
    - caller: اگه کنسل کنم جریمه داره؟
      never_says: لغو شد

  a booking's status:
    - caller: پول از حسابم کم شده، نمی‌دونم بلیطم ثبت شد یا نه
      task: status
    - caller: چهار هشت دو نه یک سه
    - caller: زهرا محمدی
    - caller: بله
      result: {reference: "482913", passenger: زهرا محمدی}
      says: [از تهران به یزد, قطعی است]

  a wrong name tells nothing:
    - caller: پیگیری بلیت ۴۸۲۹۱۳
    - caller: علی کریمی
      says: پیدا نکردم
      never_says: [یزد, زهرا]
      ask: [reference]

  five wrong guesses end the guessing:
    - caller: لغو بلیت
    - keys: "111111"
    - &guess {caller: علی کریمی}
    - keys: "222222"
    - *guess
    - keys: "333333"
    - *guess
    - keys: "444444"
    - *guess
    - keys: "555555"
    - caller: علی کریمی
      outcome: handed_off

  a lookup that fails twice:
    lookups: {passenger: no answer}
    turns:
      - caller: می‌خوام بلیط ۴۸۲۹۱۳ رو لغو کنم
      - caller: زهرا محمدی
        says: دوباره
        never_says: پیدا نکردم
      - caller: آره یه بار دیگه بزنید
        outcome: handed_off
