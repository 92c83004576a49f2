# Questions, "hold on" and thanks. docs/adding-a-language.md explains the keys. Apostrophes are left out: "whats", "id".

parts:
  you: '(?:please )?(?:(?:can|could|would|will|do) (?:you|u) (?:please |also |just |kindly |happen to )*)?'
  want: '(?:(?:now )?(?:i|id|ill|we|wed) (?:would |just |also |still |do |will )*(?:like|need|want|wanted|wanna|love|have)(?: to)?)'
  may: '(?:(?:can|could|may|might) (?:i|we) (?:please |also |just )*)'
  tell: '{you}(?:tell (?:me|us)|let (?:me|us) know|remind me|inform me|find out|(?:check|see|confirm)(?= (?:if|whether|what|when|where|which|how|who)\b))|do you (?:happen to )?know|(?:{want} |{may}|let me )(?:also )?(?:know|ask|find out)|(?:i|im|i am|i was|just) (?:just |also )?(?:wonder|wondering|curious)|any idea'
  give: '{you}(?:give|get|send|provide|share|grab|fetch|find|show|check|confirm|help)(?: (?:me|us))?(?: with)? |{may}(?:have|get|see) |{want} (?:have |get )?'
  their: '(?:their|its|there(?= (?:address|phone|contact|number)))'
  detail: '(?:{their}|his|her|directions|the(?: \w+){0,2}? (?:address|price|cost|fare|total|phone|contact|details|duration|rating|location)|an? (?:address|phone|contact))'
  wish: '(?:(?:i|we) (?:want|need|would like|will take)|(?:id|wed) (?:like|rather|prefer))'
  end: '(?: [?.,])*$'
  be: '(?:is|isnt|are|arent|was|were|does|doesnt|do|dont|did|will|would|has|can)'
  it: '(?:it|they|this|that|these|those|he|she)'
  wh: '(?:(?:at|from|to|in|on|by|for|into) )?(?:what|whats|which|when|whens|where|wheres|who|whos|whose|why|how|hows)'
  fine: '(?:ok|okay|alright|all right|fine|possible|doable|available|free|open|an option|good|right|correct|clear|work|do|suit)'
  deed: '(?:make|change|switch|move|book|reserve|buy|order|put|set|add|remove|try|use|play|cast|schedule|do|go ahead|proceed|help|assist|search|look|find|suggest|recommend|purchase|call|transfer|pick)'
  at_hand: '(?:diary|calendar|schedule|card|pen|glasses|wallet|purse|phone|passport|notes|papers|email)'
  agreed: 'yes|yeah|yep|yup|ya|no|nope|ok|okay|sure|right|correct|good|great|fine|perfect|cool|awesome|excellent|lovely|nice|works|thanks|thank you|sorry|wait|hold on|hang on|confirm|confirmed|exactly|for me|to me|thats it|that is it|book it|go ahead|hello|hi'

starts: '{tell}|{may}\w+|(?:can|could|would|will) (?:you|u)|(?<!that )(?<!this )(?<!here )(?<! i )(?:is|isnt|was|does|doesnt|did|will|would) it|{be} (?:they|there|theres)|(?:does|did|will|would) (?:this|that|the|you)|do (?:you|i|we)|(?:is|was) (?:that|this)(?= (?:an?|the|for|on|to|from)\b)|{wh}(?: (?!(?:i|we|and)\b)\w+){0,3}? {be}|whats|wheres|whos|how (?:much|long|many|far|about)|what (?:about|time|kind|type)|{wish}|i (?:said|meant)|make (?:it|that)|change (?:it|that|the)|actually|if not|otherwise|anyway'
unfinished: '(?:{tell})(?: (?:about|of))?|(?!why \w){wh}(?: (?!(?:is|are|was|does|do|did|will|it|i|we)\b)\w+){0,3}|if|whether|matter|care(?: about)?|{be}|should|to|(?:can|could|would|will) (?:you|u|i|we)(?: please| just| also)*'
ends: '{agreed}|(?<!you )(?<! i )(?<!we )(?:please|also)(?! (?:can|could|tell|give|let|send)\b)|and|but|so|oh|question'
links: 'and please|(?:but|and) first(?: of all)?|and|but|also|so|oh|or(?! is (?:the|my|where)\b)|plus|well|now|then|just|hey|um+|uh+|by the way|btw|before (?:that|you (?:book|do)(?: it| that)?)|(?:(?:i have|ive got) )?(?:a |one |two |\d )?(?:quick |more |last |other )?(?:question|thing)s?'

clauses:
  # Tags and suggestions: "is that okay?", "how about Friday?", "which is Friday"
  - wish: '(?:is|would|will|does|isnt|was) (?:it|that|this) (?:be |sound )?{fine}(?: (?:with|for|by) you)?{end}|isnt it|why not|who said|what no|how about(?! {detail})|what (?:a|an|of|i|id|im|we|you said)|how (?:i|id|we)|(?:when|where) (?:i|im|we|(?:my|our|you|he|she|they|it)(?!.*\?))|which (?:is|was|means|works|suits|would be)(?! the (?!\d|(?:place|day|date)\b)| .*\?)|do (?:it|that|this)'
  # "can I get a refund if I cancel?", "what is the address?"
  - check: '(?:{may}|(?:is|would|will|can) ).*\b(?:refund\w*|cancel\w*|chang\w+|money back)\b.* (?:if|later|after|afterwards)|can (?:it|the \w+) be (?:refunded|cancell?ed)|how (?:expensive|pricey|costly)|(?:what is|whats) the (?:street )?(?:address|phone)'
  # "can you help me find a bus?", "any suggestions?", "what's available?"
  - seeking: '(?!.*\b{detail}\b)(?:(?:{may}|(?:can|could|would|will|do) (?:you|u) |(?:is|would) it (?:be )?possible |please |help |(?:what|which|any|is|are|have|got) )(?:\w+ )*?(?:help(?! me (?:know|understand))|helping|assist|recommend\w*|suggest\w*|search|(?:look|looking) (?:for|around)|find(?! out)|show (?:me|us)|availab\w+|playing|happening|know of)|whats (?:available|playing|happening|on)|do you know (?:of )?(?:a|an|any|some)|(?:what|how) about (?:some |any |the )?(?:other|others|another))'
  # "is it possible to go on Friday?", "would Friday work?", "what about Friday?"
  - maybe: '(?:is|would|will) (?:it|that) (?:be )?(?:possible|{fine} (?:to|if))|is it too late to|(?:can|could) (?:it|that) be|(?:would|will|does|is|are)(?! (?:it|they|that|there|be)\b)(?: \S+){1,6} {fine}(?: instead)?{end}|(?:what|how) (?:about|if)|why (?:dont|not)|(?:{tell}) if (?:you|i|we)'
  # "... instead", "I would like ...", "what else is there?"
  - wish: '.* instead|{wish}(?! .*(?:know|ask|find out|{detail})\b)|(?:what|is|are there|do (?:you|i) have|any|anything)(?: \w+){0,3}? (?:else|other|others|another|more)'
  # "are there any buses on Friday?", "do you have ...?"
  - there: '(?:(?:{tell}) (?:if|whether) )?(?:(?:is|are|will|would) theres?|(?:do|does) (?:you|i|we|she|he) (?:\w+ )?(?:have|get)|have you got|do they have (?:any|anything|an?))|(?:is|are)(?! {it}\b)(?: \w+){1,5} (?:free|available)|(?:got )?(?:any|anything)(?= .*\?)(?! idea)|(?:{tell}) (?:if|whether) (?:theres|.*available)'
  # "how much is it to Yazd?"
  - amount: '(?:(?:{tell}) )?(?:how (?:much|long|far)|(?:what|whats)(?: \w+){0,5}? (?:price|prices|cost|costs|fare|total))'
  # "what time is it showing in Yazd?", "can I bring my dog?"
  - open: '{wh}(?: \w+){0,3}? (?:is|are) (?:it|they) (?:showing|playing|available|on at|like)|{may}(?:bring|pay|park|smoke|take my|use (?:a|my))|am i (?:free|busy|available|doing)'
  # About the thing in hand: "does it stop in Qom?", "did you say Yazd?", "give me their address"
  - check: '(?:{tell}) (?:(?:if|whether) (?:{it}|the|its|their|theyre|i|we|my)|more|about (?:it|that|this)(?! in\b))|(?:{give}|(?:{tell}) ){their}|(?:(?:{tell}) )?{wh}(?: \w+){0,3}? {be} {it}|{be} {it}|(?:is|are|was|does|will|would|has) (?:the|their|its|my|our)|did (?:you|i) say|(?:have|did) you (?:got|get) (?:me|that|it) down|am i|are we|(?:will|do) (?:i|we)'
  # Any other "what", "when" or "tell me"
  - open: '{tell}|(?:{give}){detail}|{wh}'
  # "can you make it Friday?"
  - wish: '(?:(?:can|could|would|will) (?:you|u|i|we) |please )(?:\w+ ){0,2}?(?:{deed}(?! (?:it )?up\b)|get (?:me|us) (?:an?|one|some))|make (?:it|that)|change|actually|if not|otherwise|anyway'
  # Any other "can I" or "would you"
  - maybe: '{may}\w+|(?:can|could|would|will|do|did|are|have) (?:you|u)|(?:should|shall|must) (?:i|we)|(?:please )?(?:give|send|get|find|show|confirm)(?: me| us)? the'
  # A statement, which ends the question before it: "oh and it's Friday"
  - wish: '(?:its(?! (?:address|phone|contact|number|price|location))|(?:it|(?:the|my) \w+) (?:is|should)|we are|i (?:said|meant)|not)(?!.*\?)'

hold_on: '(?:just |wait |give (?:me|us) )*(?:a|one|two) (?:moment|minute|second|sec|min|tick|mo)s?|(?:hold|hang) on|hold (?:please|the line)|wait|bear with me|(?:can|could|would) you (?:please )?(?:hold(?: on)?|hang on|wait)|(?:ill )?be right back|brb|(?:let me|lemme|while i)(?: just| go and| go| quickly)* (?:think|check|double check|see|look|ask|find|(?:get|grab|fetch) (?:my|a pen|it))(?: (?!(?:no|not|but)\b)\w+){0,7}|(?:i need to|i have to|ill|i will|im going to)(?: just| go and| go| quickly)* (?:look (?:it|that) up|(?:ask|check with) (?:him|her|them|my \w+)|(?:check|find|get|grab|fetch|look at|think about) (?:it|that|(?:my|a) {at_hand})|think|(?:double )?check)(?: first)?|(?:im|i am) (?:just |still )?(?:checking|looking(?: it up| for it)?|thinking)'
back: 'ok|okay|alright|all right|right|yeah|yep|yup|sure|fine|good|great|cool|got it|found it|yes (?:, )?(?:(?:im|i am) (?:back|here)|hello)|so|well|oh|um+|hello|hi|sorry(?: about that)?|(?:im|i am) (?:back|here|ready)(?: now)?|ready|are you (?:still )?there|where were we'
thanks: '(?:many )?(?:thanks|thank you|thankyou|thx|cheers|ta)(?: (?:very|so) much| a lot| anyway| again)?(?: for (?:that|checking|asking|waiting|telling me|letting me know|(?:the|your) (?:help|info|information)))?|(?:i |much )?appreciated?(?: it| that)?|good to know'
polite: 'please|ok|okay|alright|all right|yes|yeah|oh|ah|um+|uh+|er|hm+|well|so|sorry|just|now|and|actually|great|good|i see|for|there'
requests: '(?:can|could|would|will) (?:you|u|i|we)|how about'
offers: '(?:shall|should|can|may) (?:i|we)|(?:like|want) (?:me|us) to'

plain: >
  a about again ahead all already also altogether am an and are ask at be been booked booking but can come comes confirm
  could did do does down exactly for from get give going gonna got had has have how i id im in is it its just know let like
  may me mean my name need now of oh ok okay on one our please put remind reservation s said say so sorry tell that thats
  the then they this ticket tickets to u under us want was we were what whats which will with wondering would you your
endings: [s]
kinds: {date: day date when, time: time hour when, number: many number, name: who name, code: code number, digits: number}
alike:
  - much price cost costs fare total charge fee pay expensive
  - where wheres address location located place
  - long duration take length
  - reference confirmation number code
