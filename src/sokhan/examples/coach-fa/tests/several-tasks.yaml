# Moving between tasks, and leaving. Model-written.
started: 2027-03-01T09:00
backend: {status: accepted, reference: "482913"}
lookups:
  passenger: {status: accepted, facts: {origin: تهران, destination: یزد, leaving: 2027-03-05, standing: قطعی است}}

calls:
  another task, and back again:
    - &begun
      caller: بلیط تهران به تبریز می‌خواستم
      ask: [leaving]
    - caller: صبر کنید، اول بلیط قبلیمو کنسل کنید
      task: cancel
    - caller: ۴۸۲۹۱۳
    - caller: زهرا محمدی
    - caller: بله
      result: {reference: "482913", passenger: زهرا محمدی}
      says: رزرو بلیت
    - caller: آره
      task: book
    - caller: شنبه، فقط رفت، یه نفر
      check: {passenger: زهرا محمدی}
    - caller: بله همون
      says: [از تهران به تبریز, رزرو کنم؟]

  another task instead:
    - *begun
    - caller: اونو ولش کن، ببین بلیط قبلیم قطعی شده
      task: status
    - caller: ۴۸۲۹۱۳
    - caller: زهرا محمدی
    - caller: بله
      result: {reference: "482913", passenger: زهرا محمدی}
      ask: [task]

  dropping a task:
    - *begun
    - caller: هیچی بی‌خیال
      task: null
      ask: [task]
    - caller: نه مرسی
      done: true

  cancelling what was just booked:
    - caller: دو تا بلیت یک‌طرفه از تهران به یزد برای جمعه
    - caller: زهرا محمدی
    - caller: بله
      result: {origin: تهران, destination: یزد, leaving: 2027-03-05, round_trip: false, adults: 2, children: 0,
        passenger: زهرا محمدی}
    - caller: کدش رو یه بار دیگه میگین؟
      says: کد پیگیری
      task: null
    - caller: وای اشتباه گرفتم، همینو لغو کنید
      task: cancel
      check: {reference: "482913", passenger: زهرا محمدی}

  a wish that is no task:
    - caller: گوشیم تو اتوبوستون جا مونده
      task: null
      says: [رزرو بلیت, لغو بلیت]
    - caller: وصل کن به اپراتور
      outcome: handed_off

  leaving in the middle:
    - *begun
    - caller: بعداً زنگ می‌زنم، خدافظ
      done: true
      outcome: hung_up
