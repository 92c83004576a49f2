# Model-written sentences for a made-up line: moving music between home speakers.
slots:
  source_room:
    values: [kitchen, living room, bedroom, patio, office, garage, den]
    called:
      - [source_room, source room, Room where the music plays now]
      - [from_speaker, from speaker, Speaker to take the audio from]
      - [current_device, current device, Device that is playing now]
      - [old_zone, old zone, Zone that should go quiet]
      - [origin_room, origin room, Where playback is moved from]
  target_room:
    values: [kitchen, living room, bedroom, patio, office, garage, den]
    called:
      - [target_room, target room, Room where the music should play]
      - [to_speaker, to speaker, Speaker to send the audio to]
      - [new_device, new device, Device that should take over]
      - [new_zone, new zone, Zone that should start playing]
      - [output_room, output room, Where playback is moved to]
  artist:
    values: [Velvet Harbor, Nina Calloway, The Tin Foxes, Sunday, Luis Arriaga, Cake, Yes Ma'am]
    called:
      - [artist, artist, Artist to be played]
      - [performer, performer, Name of the band or singer]
      - [musician, musician, Whose music to put on]
      - [act, act, Musical act the user wants]
      - [play_artist, play artist, Artist for the queue]
  volume:
    kind: number
    called:
      - [volume, volume, Loudness of the speaker]
      - [volume_level, volume level, Volume to play at]
      - [level, level, How loud it should be]
      - [gain, gain, Output level for playback]
      - [loudness, loudness, Sound level from low to high]
sentences:
  "":
    - "Hey, I'm about to start dinner. Can the music follow me into the [kitchen](target_room)?"
    - "I'm leaving the [den](source_room), so bring the tunes out on the [patio](target_room), would you?"
    - "I've heard that [Velvet Harbor](artist) is really good. Put them on in the [bedroom](target_room)."
    - "Long day at the office today. Maybe something like [Nina Calloway](artist)?"
    - "I'm baking a cake and need some energy. Crank it to [eight](volume)!"
    - "hello, sound is now in [garage](source_room) but nobody is there"
    - "Please get it out of the [bedroom](source_room), the baby's asleep. [Living room](target_room) is fine."
    - "I wouldn't mind some [Cake](artist), at volume [5](volume)."
    - "Play me one that's upbeat. We've got 6 people over."
    - "I'm headed for the [garage](target_room). It's been going in the [office](source_room) all morning."
    - "We're having a garage sale, so put on [The Tin Foxes](artist)."
  source_room:
    - "It's on in the [living room](source_room) at the moment."
    - "Not sure, but I want to hear it in the [den](target_room)."
    - "The [patio](source_room). It's starting to rain, so switch over to the [kitchen](target_room)."
    - "Wherever it is, I'll be in the [bedroom](target_room)."
    - "[office](source_room) i think, the small one"
  target_room:
    - "The [patio](target_room), please. It's so nice out today."
    - "Just kill it in the [kitchen](source_room) first."
    - "Let's do the [office](target_room), nice and low, like [two](volume)."
    - "It's coming out of the [den](source_room) right now, if that matters."
    - "i go to sleep so [bedroom](target_room)"
  source_room target_room:
    - "[Kitchen](source_room), then [garage](target_room)."
    - "I want the [living room](target_room) to take over for the [den](source_room)."
    - "It should end up in the [office](target_room)."
    - "Stop the [patio](source_room), start the [bedroom](target_room). Thanks!"
  artist:
    - "My daughter says [Luis Arriaga](artist) is really good."
    - "Oh, how about [Sunday](artist)? I love their new album."
    - "Something that feels like a lazy Sunday. You pick."
    - "Maybe [The Tin Foxes](artist), just 3 songs."
    - "That one from the Velvet Harbor Hotel commercial, whoever it is."
    - "I could go for [Nina Calloway](artist) out in the [garage](target_room)."
  volume:
    - "Make it [six](volume). The neighbors are away."
    - "Just [one](volume) please, I have a headache today."
    - "[4](volume) is good, and skip 2 tracks."
    - "Whatever it was 10 minutes ago."
    - "Try [seven](volume), over in the [den](target_room)."
  read_back:
    - "Yes! Piece of cake. Thanks."
    - "No, it's leaving the [kitchen](source_room)."
    - "Sorry, I meant for it to play in the [living room](target_room)."
    - "Actually I'm more in the mood for [Velvet Harbor](artist)."
    - "A bit softer, say [three](volume)."
    - "Sure, then a slower one after that."
    - "That's right, and that's all for today."
