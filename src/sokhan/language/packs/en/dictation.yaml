# Names, codes and text. docs/dictation.md explains each key.

letters:
  A: [ay, aye, eh]
  B: [bee, be]
  C: [see, sea, cee]
  D: [dee]
  E: [ee]
  F: [eff, ef]
  G: [gee]
  H: [aitch, haitch]
  I: [eye, aye]
  J: [jay]
  K: [kay]
  L: [el, ell, elle]
  M: [em]
  N: [en]
  O: [oh, owe]
  P: [pee, pea]
  Q: [queue, cue]
  R: [are, ar]
  S: [ess, es]
  T: [tee, tea]
  U: [you]
  V: [vee]
  W: [double you, double u]
  X: [ex]
  Y: [why]
  Z: [zed, zee]
  "0": [oh]
alphabet:
  A: [alpha, alfa]
  B: [bravo]
  C: [charlie]
  D: [delta]
  E: [echo]
  F: [foxtrot, fox trot]
  G: [golf]
  H: [hotel]
  I: [india, indigo]
  J: [juliet, juliett]
  K: [kilo]
  L: [lima]
  M: [mike]
  N: [november]
  O: [oscar]
  P: [papa]
  Q: [quebec]
  R: [romeo]
  S: [sierra]
  T: [tango]
  U: [uniform]
  V: [victor]
  W: [whiskey, whisky]
  X: [x ray, xray]
  Y: [yankee]
  Z: [zulu]
misheard: # what recognisers write for spelt letters and digits
  A: [hey, elsa, ulcer]
  AT: ["80"]
  AC: ["80"]
  C: [si, she]
  D: [the, de, di]
  E: [he]
  F: [if, of]
  G: [ji]
  H: [age, hey ch, each, hate, page]
  I: [hi]
  K: [ok, okay]
  L: [aisle, al, "i'll", hello, hell, all]
  M: [am, "i'm", and]
  N: [and, in, an, "+", end]
  R: [our, or, ah]
  S: [is, as, yes, "it's"]
  U: [use, new, view]
  V: [we]
  X: [eggs]
  Z: [said, set, that]
  "0": [hero]
  "1": [won, warned, worn, want]
  "2": [to, too]
  "3": [free, tree]
  "4": [for, fore, full]
  "5": [v, fife]
  "6": [sex, sick]
  "8": [ate]
  "9": [niner, nein]
  7T: ["70"]
  6T: ["60"]
  8T: ["80"]
  9T: ["90"]
  4T: ["40"]
  "14": ["40"]
  "15": ["50"]
  "16": ["60"]
  "17": ["70"]
  "18": ["80"]
  "19": ["90"]
  "13": ["30"]
  "30": ["13"]
  "40": ["14"]
  "50": ["15"]
  "60": ["16"]
  "70": ["17"]
  "80": ["18"]
  "90": ["19"]
sound_same: [O0, FS, MN] # on the telephone
sound_alike: [OR, BV, BD, BP, PT, DT, GJ, A8, H8, QU, Q2, JK, AK, IY, IR, LO, SX, AE, CZ, CV, AR, V5]
rhyme: [BCDEGPTVZ3, AHJK8, FSX, LMN, IY59]
spelt_alike: [C K Q CK CH, S C Z SS, F PH V, I Y IE EE EY E, G J, A E, O U OU, X KS CKS, W U, T D, M N, B P, B V]
as_in: [for, "4", as in, like, as, like in, as for, is for]
zeros: [zero, nought]
copies: {double: 2, triple: 3, treble: 3}
word_breaks: [space, new word, next word]
silent: [um, uh, er, erm, then, and then, dash, hyphen, slash, dot, capital, small, lowercase, uppercase, letter, the letter,
  number, the number, followed by, apostrophe]
not_codes: '\d+(AM|PM|ST|ND|RD|TH|KG|KM)'

lead_in: 'yes|yeah|yep|ok|okay|sure|well|so|oh(?= (?:its|it|yes|no|sorry|my))|um+|uh+|erm?|hi|hello|sorry|actually|right|of course|please|just|thanks|its|it is|thats|that is|(?:it|that) (?:would|should|will|must) be|i said|i mean|i meant|i think|it (?:starts|begins) with|try|put|use|spelt|spelled'
refusal: 'no|nope|nah|(?:thats )?wrong|make (?:it|that)|change (?:it|that) to|i meant'
approval: '(?:fine|ok|okay|right|correct|good) (?:but|and|just|only)'
negation: 'not|instead of|rather than'
tail: 'please|thanks|thank you|here|speaking|i think|i believe|is (?:my|the) (?:first |last )?name|thats it|is (?:right|correct)'
stand_in: that
nothing: 'no|nope|none|nothing(?: else| really| special| to add)?|not really|skip(?: it| that)?|no (?:notes?|comments?)|n a'
no_change: 'nothing(?: (?:is|was) wrong| really| after all)?|(?:dont|do not) change (?:anything|it)|no changes?|my (?:mistake|bad)|leave it as it is|(?:its|it is|it was|thats|everything is) (?:all )?(?:fine|ok|okay|right|correct)(?: as it is| after all)?'
leaving: 'bye|goodbye|hang up|cancel|quit|stop|never mind|nevermind|forget'
labelled: ['{label}s?(?: number| code)?(?: for the \w+)?(?: is| was| should be| will be| would be| to| as| of)?(?: spelt| spelled)?']
labelled_text: ['(?:(?:change|set|make|update) )?(?:the |my )?{label} (?:is|should be|should say|should read|to say|to|was)', 'add (?:a |the )?{label}(?: saying| that)?']
code_labels: [code, reference, ref]

names:
  plain_labels: [name, full name, your name]
  first: [first name, firstname, given name, forename, christian name]
  last: [last name, lastname, surname, family name, second name]
  cues: '(?:my|the|his|her|our|their|under|on|in|by) (?:full )?names?(?: for the \w+| on (?:it|the \w+))?(?: is| was| of| should be| would be| will be| to)?(?: spelt| spelled)?|names|name is|^name|(?:its|is|was|be|booked|listed|booking|reservation|it|that) under|under(?= \w+ \w+$)|call me(?! back)|(?:i am|im) (?:called|known as)|i go by|(?:its|is|thats) (?:spelt|spelled)'
  weak_cues: 'under|this is'
  faint_cues: '(?<!looking )for|i am|im|its|with|by|should be|i think|probably'
  cues_after: 'is (?:my|the) (?:first |last )?name|here|speaking|party|booking|table'
  not_after: [to, from, in, at, near, via, the, a, an, of, "on", dr, doctor, see]
  titles: [mr, mrs, ms, miss, mister, dr, doctor, professor, prof]
  particles: [van, von, der, den, de, del, della, di, da, du, la, le, bin, ibn, al, el, ter, ten, dos]
  suffixes: [jr, junior, sr]
  capitals: ['^Mc(?=\w\w)', "^[OD]['’](?=\\w\\w)", '^Mac(?=donald|kenzie|leod|gregor|arthur|millan|pherson|intyre)']
  also_names: will may april june august do an so he man day long young best good love hope mark bill price early page house
    king black white brown green rose summer winter dawn noon christmas valentine martin patrick eve
  not_names: |
    a about above actually add address after afternoon afraid again against ago ahead all allowed almost alone along
    already alright also always am and another answer any anybody anyone anything anyway apologies appointment are
    arent around arriving as ask asked asking at available away back bad bag baggage bags be because been before being believe
    below better between birth birthday bit book booked booking bookings born both bring business but buy by bye call called calling came can
    cancel canceled cancelled cancellation cannot cant card care certainly change changed check cheers child children
    close closed code come coming complaint confirm confused continue correct cost could couldnt course customer date
    delivery departing details did didnt different dinner does doesnt doing done dont down dunno each earlier either else email
    end enough er erm even evening ever every everything exactly excuse fare fares few find fine first for forget forgot
    forgotten from full get give go goes going gone goodbye got great guess guests had hang has hate have havent having
    hear heard hello help her here hers hey hi him his hm hmm hold hours how huh human husband i id idea if ill im in
    incorrect information instead into is isnt it its ive just keep know last late later leave leaving let lets letter
    like listen look looking lost luggage lunch made make many matter maybe me mean meant menu midnight mind mine minute
    mistake moment more morning most much must my myself nah name names need needs neither never new next night no
    nobody none nope nor not nothing now number of off oh ok okay on once only open opening operator or order other our
    out over pardon parking party passenger pay payment people perhaps person phone please possible prefer prices
    probably problem put question quite rather really reference refund remember repeat representative reschedule
    reservation reserve restart return returning right said same say saying seat seats second see send she should shut skip some
    somebody someone something soon sorry speak speaking spell spelled spelling spelt start status still stop stupid sure
    surname table take talk tell than thank thanks that thats the their them then there these they thing think this
    those though thought through ticket tickets time to today told tomorrow tonight too travel travelling trip try
    trying uh um under understand unknown unsure until up us use very wait want wanted wants was wasnt we weather week
    well went were what whatever whats when where which while who whos whose why wife with without wont work would
    bloody cunt damn fuck fucking idiot shit things crazy
    strange weird odd ridiculous private secret personal restaurant vegetarian wheelchair window aisle wouldnt
    wrong yeah yep yes yesterday yet your youre yours yup

ordinals: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10,
  1 st: 1, 2 nd: 2, 3 rd: 3, 4 th: 4, 5 th: 5, 6 th: 6, last: -1, final: -1, second last: -2, second to last: -2,
  next to last: -2, last but one: -2, penultimate: -2}
units: {letter: letter, letters: letter, digit: digit, digits: digit, number: digit, numbers: digit, character: any,
  characters: any, one: any}
counts: {two: 2, "2": 2, three: 3, "3": 3, four: 4, "4": 4}
corrections:
  place:
    - '(?:the )?{place} (?:{count} )?{unit}(?: (?:of|in) (?:the|my) \w+(?: \w+)?)? (?:is|are|was|should be|to) (?:an? )?{new}(?: not (?:an? )?{old})?'
    - '(?:an? )?{new} (?:as|for|is) the {place} {unit}'
  start: ['(?:it )?(?:starts|begins|starting|beginning) with (?:an? )?{new}(?: not (?:an? )?{old})?']
  end: ['(?:it )?(?:ends|ending) (?:with|in) (?:an? )?{new}(?: not (?:an? )?{old})?', '(?:with )?(?:an? )?{new} (?:at|on) the end']
  swap:
    - '(?:with )?(?:an? )?{new} (?:and )?(?:not|instead of|rather than) (?:with )?(?:an? |the )?{old}'
    - 'not (?:an? )?{old} (?:but|its|it is) (?:an? )?{new}'
    - '(?:change|replace|swap) the {old} (?:to|with|for) (?:an? )?{new}'
    - 'the {old} (?:should be|is) (?:an? )?{new}'
  double: ['(?:with |its |it has )?(?:a )?double {new}', '(?:with |its |it has )?(?:two|2) {plural}']
  single: ['(?:with )?(?:only |just )?(?:a single|single|one) {new}']
  without: ['(?:without|with no|theres no|there is no|drop|remove) (?:the |an? )?{old}(?: (?:at|on) the end)?', '(?<=no )no {old}']
  with: ['(?:spelt |spelled )?with (?:an? )?{new}']
