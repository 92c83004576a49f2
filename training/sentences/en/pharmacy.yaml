# Model-written sentences for a made-up line: repeat prescriptions at a pharmacy.
slots:
  drug:
    values: [metformin, ramipril, sertraline, amlodipine, ibuprofen, omeprazole, warfarin]
    called:
      - [rx, prescription, ""]
      - [medicine, medicine, The drug to be refilled]
      - [med_name, medication, ""]
      - [item, item, What the patient takes]
      - [drug, drug, ""]
  strength:
    kind: number
    called:
      - [mg, mg, ""]
      - [strength, strength, Milligrams in each tablet]
      - [dose, dose, ""]
      - [potency, potency, How strong the pills are]
      - [dosage_mg, dosage, ""]
  count:
    kind: number
    called:
      - [qty, quantity, ""]
      - [pack_size, pack size, How many tablets to supply]
      - [dispense, dispense, ""]
      - [n_tabs, number of tablets, Pills in the order]
      - [supply, supply, ""]
  left:
    kind: number
    called:
      - [on_hand, on hand, ""]
      - [remaining, remaining, Tablets that the patient still has]
      - [left, pills left, ""]
      - [home_stock, stock at home, How many have not been taken yet]
      - [in_reserve, in reserve, ""]
  old:
    values: [Church Street, Northgate, Abbey Road, Town Centre, Harbourside, Elm Park]
    called:
      - [prev_pharmacy, previous pharmacy, ""]
      - [usual_branch, usual branch, Where it has been filled until now]
      - [transfer_from, transfer from, ""]
      - [held_at, held at, The store that has the prescription on file]
      - [old_store, old store, ""]
  new:
    values: [Church Street, Northgate, Abbey Road, Town Centre, Harbourside, Elm Park]
    called:
      - [new_pharmacy, new pharmacy, ""]
      - [collect_branch, collection branch, Where the patient will pick it up]
      - [transfer_to, transfer to, ""]
      - [send_to, send to, The store that should fill it this time]
      - [new_store, new store, ""]
  born:
    kind: date
    max: 0
    called:
      - [dob, DOB, ""]
      - [date_of_birth, date of birth, When the patient was born]
      - [birthday, birthday, ""]
      - [born, born on, "The patient's birth date, to find the record"]
      - [birth_dt, birth date, ""]
  ready:
    kind: date
    called:
      - [ready_dt, ready date, ""]
      - [collect_on, collect on, When the patient comes for the medicine]
      - [needed_by, needed by, ""]
      - [pickup_day, pickup day, Day the order must be made up]
      - [fill_by, fill by, ""]
sentences:
  "":
    - "I need [56](count) more of my [ramipril](drug), the [5](strength) milligram"
    - "I'm down to my last [three](left) [warfarin](drug), can I come [tomorrow](ready)"
    - "I normally use [Northgate](old) but I'd like to get it at [Elm Park](new)"
    - "I was born on [4 March 1958](born) and I need my [metformin](drug) by [Friday](ready)"
    - "[sertraline](drug) [50](strength) mg [28](count) tabs [harbourside](new)"
    - "I saw the doctor on Monday and waited 40 minutes"
    - "can [Abbey Road](new) take over my prescription from [Town Centre](old)"
    - "I've only [6](left) in the box, could you do me [84](count)"
    - "I take 2 at night, is that too many"
  drug:
    - "[omeprazole](drug), the [twenty](strength)"
    - "I've plenty of ibuprofen, it's the [amlodipine](drug)"
    - "the little white one, it says 93 on it"
  strength:
    - "[500](strength), and I'd like [112](count) of them"
    - "it was 10 but she's put me up to [20](strength)"
    - "[forty](strength), I've [four](left) to go"
  count:
    - "a box of [thirty](count)"
    - "[60](count), I'm away for 8 weeks"
  strength count:
    - "[25](strength) and [90](count)"
    - "[twenty eight](count) pills at [ten](strength) milligrams"
  left:
    - "[two](left), so I'll need them [Wednesday](ready)"
    - "I started with 28 and there's [five](left) now"
  old:
    - "it's always been [Church Street](old)"
    - "[Town Centre](old), but [Northgate](new) is closer since I moved"
  new:
    - "have it waiting at [Harbourside](new)"
    - "[Elm Park](new), I'll call in on [Saturday](ready)"
    - "I can't park at [Abbey Road](old) where it is now, so [Church Street](new)"
  old new:
    - "[Northgate](old) to [Town Centre](new)"
    - "over to [Abbey Road](new), away from [Elm Park](old)"
  born:
    - "[12 October 1971](born)"
    - "[June 9th 1985](born), and I'd like it for [Thursday](ready)"
  ready:
    - "I run out on Sunday so [Friday](ready)"
    - "[the 15th](ready), and my birthday's [2 May 1949](born) if you need it"
  born ready:
    - "[January 30 1990](born) and [Monday](ready)"
  read_back:
    - "no they're the [100](strength) milligram ones"
    - "I'm picking up from [Northgate](new)"
    - "no I was born [14 July 1966](born)"
    - "give me [fifty six](count) so it lasts"
