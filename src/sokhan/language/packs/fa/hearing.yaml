# How Persian is heard. The fields are explained in docs/adding-a-language.md.
model: openai/whisper-small
alphabet: '\u0600-\u06ff\u200c'
marks: ".,?!،؟"
spoken_forms:
  - ['(?<=\w\w)ان$', 'ون'] # تهرون، سمنون
# People drop a digit's last consonant, and Whisper writes what it hears.
heard_as: {سف: صفر, سیفر: صفر, سفر: صفر, چار: چهار, هف: هفت, هاف: هفت, هش: هشت, هاش: هشت, نو: ۹}
also_words: [سفر, نو]
leading_on: [به, از, و, برای, ولی, اما, یا, با, که, ساعت]
numbers_in_pieces: true
tail: 0.45 # هفت and هشت differ only there

usual:
  before: {گفتم: 2, برای: 2, می‌خوام: 1, می‌خوام برم: 1}
  after: {لطفا: 5, ممنون: 1, است: 0.5, هستم: 0.5}
  "yes": {بله: 6, آره: 2, درسته: 1.5, بله درسته: 0.5, بله درست است: 0.5, <acts.yes>: 0.3, <acts.agreed>: 0.7}
  "no": {نه: 6, خیر: 1.5, نخیر: 1.5, نه اشتباهه: 0.3, نه اشتباه است: 0.3, <acts.no>: 0.5}
  bye: {خداحافظ: 5, خدافظ: 1.5, خدانگهدار: 1.5, منصرف شدم: 1.5, <acts.bye>: 0.5}
  thanks: {ممنون: 3, خیلی ممنون: 1, مرسی: 2, نه ممنون: 2}
  drop: {ولش کن: 3, ولش کنید: 1, بی‌خیال: 3, منصرف شدم: 1, فراموشش کن: 1}
  decline: {نه: 3, نه ممنون: 3, هیچی: 2, هیچ‌کدوم: 1, نمی‌خوام: 2, لازم نیست: 1, ندارم: 1}
  and: {و: 4, با: 1}
  every: {هر دو: 2, هر دوتا: 1, همه: 1, همه‌ش: 1}
  naming: {به نام: 4, به اسم: 2, اسمم: 1, من: 1, آقای: 1, خانم: 1}
  unit: {یک: 1, دو: 1, سه: 1, چهار: 0.7, چار: 0.3, پنج: 1, شش: 0.6, شیش: 0.4, هفت: 1, هف: 0.3, هاف: 0.3, هشت: 1, هش: 0.3,
    هاش: 0.4, نه: 0.3, نو: 0.6}
  zero: {صفر: 1, سف: 2, سفر: 0.5, سیفر: 0.5}
  digit: {<*unit>: 10.2, <*zero>: 4}
  teen: {ده: 1, یازده: 1, دوازده: 1, سیزده: 1, چهارده: 1, پانزده: 0.5, پونزده: 0.5, شانزده: 0.5, شونزده: 0.5, هفده: 1,
    هجده: 1, نوزده: 1}
  tens: {بیست: 1, سی: 1, چهل: 1, پنجاه: 1, شصت: 1, هفتاد: 1, هشتاد: 1, نود: 1}
  hundreds: {صد: 1, دویست: 1, سیصد: 1, چهارصد: 1, پانصد: 0.5, پونصد: 0.5, ششصد: 1, هفتصد: 1, هشتصد: 1, نهصد: 3}
  group_of_2: {<*teen>: 10, <*tens>: 8, <*tens> و <*unit>: 72}
  group_of_3: {<*hundreds>: 1, <*hundreds> و <*unit>: 9, <*hundreds> و <*group_of_2>: 90}
  hour: {<*unit>: 9, ده: 1, یازده: 1, دوازده: 1, <*teen>: 1.5, <numbers.small>: 1.5}
  number: {<*unit>: 9, <*unit> تا: 4, <*zero>: 1.5, <numbers.teen>: 1, <numbers.tens>: 0.5, <numbers.tens> و <*unit>: 1}
  day: {<numbers.unit_th>: 9, بیست و <numbers.unit_th>: 9, <numbers.ordinal>: 14, سی و یکم: 0.5, <*unit>: 3,
    <numbers.teen>: 3, بیست: 0.3, بیست و <*unit>: 3}
  date:
    فردا: 2
    پس‌فردا: 1
    امروز: 1
    <dates.weekday>: 3
    همین <dates.weekday>: 0.5
    <*day> <dates.jalali_month>: 8
    <dates.weekday> <*day> <dates.jalali_month>: 0.4
  time:
    ساعت <*hour>: 3
    <*hour> و نیم: 1
    <*hour> صبح: 1
    <*hour> عصر: 1
    <*hour> شب: 1

wishing: [می‌خوام, می‌خواستم, می‌خواهم, لطفا, سلام, میشه, یه, یک, برای, رو, را, کنم, کنید]

pace: 0.75
lead: 0.15
habit_weight: 0.9
slack: 0.05
letters_a_second: 9.5
unknown: 0.001
stray: 0.03
width: 32
spread: 7
temperature: 1.3
belief: [0.8, 0.55, 4.4]
belief_in_grave: [2.2, 1.5, 7.6]
