# Model-written sentences for a made-up line: an interpreting and translation bureau.
slots:
  source:
    values: [Arabic, Mandarin, Portuguese, Russian, English, Somali, Dutch, Greek, Urdu]
    called:
      - [src_lang, source language, ""]
      - [original, original language, What the document is written in now]
      - [from_lang, from, ""]
      - [input_language, input language, The language to be translated]
      - [sl, source, ""]
  target:
    values: [Arabic, Mandarin, Portuguese, Russian, English, Somali, Dutch, Greek, Urdu]
    called:
      - [tgt_lang, target language, ""]
      - [wanted_in, wanted in, What the document should be turned into]
      - [to_lang, into, ""]
      - [output_language, output language, The language of the finished translation]
      - [tl, target, ""]
  pages:
    kind: number
    called:
      - [pp, pages, ""]
      - [length, length, How many pages the document has]
      - [page_count, page count, ""]
      - [sheets, sheets, Size of the job in pages]
      - [doc_size, document size, ""]
  copies:
    kind: number
    called:
      - [copies, copies, ""]
      - [prints, printouts, How many certified copies to make]
      - [n_sets, sets, ""]
      - [duplicates, duplicates, Number of finished versions to post]
      - [qty, quantity, ""]
  send:
    kind: date
    called:
      - [submit_dt, submission date, ""]
      - [files_on, files arrive, When the customer gives us the text]
      - [handover, handover, ""]
      - [available_from, available from, Day on which work can begin]
      - [intake_date, intake date, ""]
  due:
    kind: date
    called:
      - [due, due, ""]
      - [deadline, deadline, When the translation must be finished]
      - [deliver_by, deliver by, ""]
      - [turnaround_date, turnaround date, Day the customer needs it back]
      - [completion, completion date, ""]
sentences:
  "":
    - "I've a birth certificate in [Arabic](source) that I need in [English](target)"
    - "can you do [Dutch](source) to [Greek](target), it's [twelve](pages) pages"
    - "I need a [Mandarin](target) version of our [English](source) brochure by [Friday](due)"
    - "it's all Greek to me, I don't know what it is"
    - "[urdu](source) into [english](target) [4](pages) sides [2](copies) copies"
    - "I'll email it [tomorrow](send) and I must have it back [the 19th](due)"
    - "the court only accepts [Portuguese](target) and my papers are [Russian](source)"
    - "you did 3 for my cousin last October"
    - "[three](copies) stamped sets of a [nine](pages) page contract"
  source:
    - "it's written in [Somali](source)"
    - "[Russian](source), and they want it in [Dutch](target)"
    - "I'm Portuguese but the letter's in [Mandarin](source)"
    - "it has to end up [English](target), I can't tell what it is now"
  target:
    - "put it into [Urdu](target)"
    - "the people reading it speak [Arabic](target)"
    - "[Greek](target), from the [English](source), [30](pages) pages or so"
  source target:
    - "[Portuguese](source) [English](target)"
    - "to [Somali](target) out of [Arabic](source)"
    - "we want [Russian](target) and we've got [Dutch](source)"
  pages:
    - "it runs to [forty](pages)"
    - "[6](pages), about 2000 words"
    - "[two](pages), and print it [five](copies) times"
  copies:
    - "[four](copies), the embassy keeps 2"
    - "[1](copies) of all [15](pages) pages"
  pages copies:
    - "[8](pages) and [3](copies)"
    - "[two](copies) of each, and it's [twenty](pages) sheets long"
  send:
    - "you'll have it [Monday](send)"
    - "[the 6th](send), for return by [the 13th](due)"
    - "I get it from the lawyer Tuesday so [Wednesday](send)"
  due:
    - "the hearing's on the 24th so [the 22nd](due)"
    - "no later than [Thursday](due), I can drop it in [today](send)"
    - "is 48 hours possible"
  send due:
    - "[March 2nd](send), [March 9th](due)"
    - "finished for [Friday](due) if I upload it [Tuesday](send)"
  read_back:
    - "no, the original is [Dutch](source)"
    - "I need it to come out in [Mandarin](target)"
    - "it's longer, [eighteen](pages) pages"
    - "I can wait until [the 27th](due)"
    - "yes, is it 30 a page"
