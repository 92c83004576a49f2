# The words that tell which slot a bare date or number is for, by what the slot is about, and the sides of a
# yes_no slot. The fields are explained in docs/adding-a-language.md.

topics:
  - kind: yes_no
    names: [return, is return, برگشت]
    words: [round trip, roundtrip, return trip, return ticket, two way, رفت و برگشت, دوطرفه, دو طرفه, بلیت برگشت, بلیط برگشت]
    "yes": &both_ways [رفت و برگشت, رفت و برگشته, رفت و برگشتی, رفت برگشت, دو طرفه, دو سره, با برگشت, برگشت هم, برگشتم می‌خوام,
      برگشتش هم, برگشتشم]
    "no": &one_way [یک طرفه, یه طرفه, یک سره, یه سره, فقط رفت, فقط رفته, بدون برگشت, برگشت نمی‌خوام, برگشت نمی‌خواهم, برگشت ندارم,
      برگشت نداره, بر نمی‌گردم, بر نمی‌گردیم, برگشت لازم نیست]
  - kind: yes_no
    words: [one way, oneway, یک طرفه, یکطرفه]
    "yes": *one_way
    "no": *both_ways
  - kind: date
    names: [out, outward, outbound, going, start, from, date, day, travel, تاریخ, روز]
    words: [leave, leaving, depart, departing, departure, travel, رفت, حرکت, سفر]
    called: [تاریخ, تاریخ رفت, روز رفت, تاریخ حرکت, تاریخ سفر]
    before: [رفت, رفتم, رفتش, حرکت, میرم, میریم, برم, بریم, می‌روم, می‌رویم]
    after: [میرم, میریم, برم, بریم, می‌روم, می‌رویم, بروم, حرکت می‌کنم, حرکت می‌کنیم, برای رفت]
  - kind: date
    follows: true
    names: [back, end, until, to, inbound]
    words: [return, returning, برگشت, بازگشت, برمی‌گردید]
    called: [تاریخ برگشت, روز برگشت]
    before: [برگشت, برگشتش, برگشتم, برگشتمون, بازگشت, برمی‌گردم, برمی‌گردیم, بر می‌گردم, بر می‌گردیم, برگردم, برگردیم]
    after: [برمی‌گردم, برمی‌گردیم, بر می‌گردم, بر می‌گردیم, برگردم, برگردیم, برای برگشت]
  - kind: date
    words: [check in, checkin, arrival, ورود]
    before: [ورود]
    after: [میام, میایم, می‌رسم, می‌رسیم]
  - kind: date
    follows: true
    words: [check out, checkout, خروج, تخلیه]
    before: [خروج, تخلیه]
    after: [میرم, میریم]
  - kind: date
    needs_year: true
    names: [dob]
    words: [born, birth, birthday, birthdate, تولد]
    called: [تاریخ تولد]
    before: [متولد, تولد, تولدم]
    after: [به دنیا, متولد شدم]
  - kind: number
    names: [people, persons, guests, seats, tickets, passengers, party, adults, نفرات, نفر, مسافر, مسافران, صندلی, بلیت, بلیط, بزرگسال,
      بزرگسالان]
    words: [party size, چند نفر, چند نفرید, چند بزرگسال, چند صندلی, چند بلیت]
    after: [صندلی, بلیت, بلیط, جا]

# After these, «سوم» is a date although none was asked for.
day_leads: [از, تا, برای, الی, برگشت, رفت]

# Between two dates, these make them the ends of a stay.
range_joints: [تا, الی]
