# Fares, opening hours and other questions, by themselves and in the middle of a task. Model-written.
started: 2027-03-01T09:00
lookups:
  destination: &fare {status: accepted, facts: {adult_fare: 700000, child_fare: 350000}}
  price: *fare

calls:
  a fare:
    - caller: ببخشید بلیط شیراز چند درمیاد؟
      task: fares
      ask: [origin]
    - caller: تهران
    - caller: بله
      result: {origin: تهران, destination: شیراز}
      says: تومان

  a fare, and then the ticket:
    - caller: کرایه تهران تا مشهد چقدره
    - caller: آره
      result: {origin: تهران, destination: مشهد}
    - caller: خوبه، پس یه بلیط برام بگیرید
      task: book
      says: [تهران, مشهد]

  the price at the read-back:
    - caller: دو تا بلیت یک‌طرفه از تهران به شیراز برای جمعه
    - caller: زهرا محمدی
    - caller: بله، پولش چقدر میشه؟
      says: [تومان, رزرو کنم؟]

  opening hours:
    - caller: دفترتون تا ساعت چند هست؟
      says: ۱۰ شب
      ask: [task]

  luggage, in the middle of a booking:
    - caller: از رشت می‌خوام برم تبریز
      ask: [leaving]
    - caller: دو تا ساک بزرگ دارم، اشکال نداره؟
      says: ۲۰ کیلوگرم
      ask: [leaving]
    - caller: خب همین فردا
      ask: [round_trip]
