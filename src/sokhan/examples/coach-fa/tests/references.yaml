# The ways in which a reference is given. Model-written.
started: 2027-03-01T09:00
lookups:
  passenger:
    - when: {reference: "482913"}
      status: accepted
      facts: {origin: تهران, destination: یزد, leaving: 2027-03-05, seats: 2, standing: قطعی است}

calls:
  in three breaths:
    - &asking
      caller: می‌خواستم ببینم بلیطم اوکی شده یا نه
      task: status
      ask: [reference]
    - caller: چهل و هشت
      ask: [reference]
    - caller: بیست و نه
      ask: [reference]
    - caller: سیزده
      ask: [passenger]
    - &name
      caller: زهرا محمدی
      check: {reference: "482913", passenger: زهرا محمدی}

  in hundreds:
    - *asking
    - caller: یادداشت کنید، چارصد و هشتاد و دو، نهصد و سیزده
    - *name

  on the keypad:
    - *asking
    - keys: "482913"
    - *name

  from the guess that fits the pattern:
    - *asking
    - heard:
        - {text: چهل و هشت بیست و نه سیب, confidence: 0.4}
        - {text: چهل و هشت بیست و نه سیزده, confidence: 0.35}
    - *name

  after looking for it:
    - *asking
    - caller: یه لحظه صبر کنید پیداش کنم
      ask: [reference]
    - caller: آها ایناهاش ۴۸۲۹۱۳
    - *name
