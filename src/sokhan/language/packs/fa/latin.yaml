# Persian typed in Latin letters. The fields are explained in docs/adding-a-language.md.

rival: en

# Letters as the normaliser leaves them, each with the ways of typing it and how unusual those are.
# A space is the edge of a word.
consonants:
  ب: {b: 0}
  پ: {p: 0}
  ت ط: {t: 0, th: 0.3}
  ث: {s: 0, th: 0.3}
  س ص: {s: 0, c: 0.3}
  ج: {j: 0, dj: 0, g: 0.4}
  چ: {ch: 0, tch: 0.1, c: 0.3}
  ح: {h: 0, "": 0.4}
  خ: {kh: 0, x: 0, k: 0.5}
  د: {d: 0}
  ذ ز ض ظ: {z: 0}
  ر: {r: 0}
  ژ: {zh: 0, j: 0.1}
  ش: {sh: 0, ch: 0.4}
  ف: {f: 0, ph: 0.1}
  ق غ: {gh: 0, q: 0, g: 0.3, k: 0.5}
  ک: {k: 0, c: 0.1, ck: 0.1}
  گ: {g: 0}
  ل: {l: 0}
  م: {m: 0}
  ن: {n: 0}
  ه: {h: 0, e: 0.3, "": 0.3}
  و: {v: 0, w: 0}
  ی: {y: 0}
vowels:
  ا: {a: 0, u: 0.3, oo: 0.3, o: 0.5, "": 0.4}
  و: {o: 0, u: 0, "": 0.5}
  ی: {i: 0, ee: 0, iy: 0, e: 0.3, "": 0.4}
  یی: {i: 0, ei: 0, ee: 0}
  ع: {"": 0, a: 0}
  " ا": {e: 0, o: 0, aa: 0, i: 0.1, u: 0.1}
  " او": {o: 0, u: 0, oo: 0, ou: 0}
  " ای": {i: 0, ee: 0}
  "ه ": {e: 0, a: 0.3}
  خوا: {kha: 0, khaa: 0, xa: 0}
  شه: {sh: 0.1}
  نب: {mb: 0.1}
  "": {" e": 0, " ye": 0, " i": 0.2} # an ezafe by itself: Shahr-e Kord
unwritten: {a: 0, e: 0, o: 0, i: 0.2, u: 0.2}
# What may be typed after a word, and is not written: the ezafe, and endings that change nothing here.
endings: {e: 0.1, ye: 0.1, o: 0.4, am: 0.3, im: 0.4}

# Words that are not typed as they are written, or whose likelier reading is not the commoner word.
words: {na: نه, nah: نه, bali: بلی, aali: عالی, alie: عالیه, aliye: عالیه, aalie: عالیه, aha: اها, bala: بالا, mahe: ماه,
  sob: صبح, bilit: بلیت, bilito: بلیتو, taeed: تایید, taid: تایید,
  o: و, v: و, b: به, k: که, "y": یه, dg: دیگه, mrc: مرسی, merci: مرسی,
  lotfan: لطفا, hatman: حتما, daghighan: دقیقا, aslan: اصلا, kamelan: کاملا, felan: فعلا, badan: بعدا, ghablan: قبلا,
  ehtemalan: احتمالا, taghriban: تقریبا, hodudan: حدودا, hodoodan: حدودا, khaheshan: خواهشا,
  "yes": بله, yeah: اره, yep: اره, "no": نه, nope: نه, ok: اوکی, okay: اوکی, oke: اوکی, oki: اوکی, okeye: اوکیه,
  thanks: ممنون, thx: ممنون, tnx: ممنون, please: لطفا, plz: لطفا, hi: سلام, hello: سلام, bye: بای, from: از,
  sorry: ببخشید, cancel: کنسل, reserve: رزرو, operator: اپراتور, am: am, pm: pm}
# And those that are another word when they open a sentence by themselves. In its own script "na" would also be nine.
alone: {na: خیر, nah: خیر, ne: خیر, nh: خیر, "n": خیر, "no": خیر, nope: خیر, "y": بله}
# Words of the rival language that are a yes all the same. No other is: "blah" could be «بله».
shared: [are, ari, bale, hale]

# What stands round a dictated name or code, or in its place. Any other word there is kept as it was typed.
small_words:
  {به: be, نام: nam name naam naame, بنام: bename benam, اسم: esm esme, اسمم: esmam, فامیلم: familam, من: man, بنده: bande,
  هستم: hastam, هست: hast, هستش: hastesh, است: ast, باشه: bashe, آقای: aghaye aqaye, خانم: khanom khanome khanoom khanoome,
  بله: bale baleh, آره: are areh, نه: na, خیر: kheyr kheir, نخیر: nakheyr nakheir, اشتباهه: eshtebahe, درسته: doroste,
  نیست: nist, ولی: vali, لطفا: lotfan, مرسی: mersi merci mrc, ممنون: mamnun mamnoon mamnon, سلام: salam, ببخشید: bebakhshid,
  یه: ye, یک: yek, لحظه: lahze, صبر: sabr, کن: kon, کنید: konid konin, نمیدونم: nemidunam nemidoonam nemidonam,
  میخوام: mikham, ندارم: nadaram, هیچی: hichi, چی: chi, خودم: khodam, برای: baraye vase, بلیت: bilit belit, نفر: nafar,
  از: az, امروز: emruz emrooz, فردا: farda, خداحافظ: khodahafez khodafez}

# A number is often typed as one word with the next number, over one of these links, or with what it counts.
links: {o: و}
counted: [نفر, نفره, نفریم, بلیت, بلیط, صندلی, شب, روز]
