# Model-written sentences for a made-up line: choosing a programme's sound and subtitles.
slots:
  audio:
    values: [English, Spanish, French, German, Polish, Korean, Hindi, Italian, Turkish]
    called:
      - [audio_lang, audio language, ""]
      - [dub, dub, The language that is spoken]
      - [soundtrack, soundtrack, ""]
      - [voice_track, voice track, What the viewer hears]
      - [aud, audio, ""]
      - [spoken, spoken language, ""]
  subs:
    values: [English, Spanish, French, German, Polish, Korean, Hindi, Italian, Turkish]
    called:
      - [sub_lang, subtitle language, ""]
      - [captions, captions, The language of the text on screen]
      - [cc, CC, ""]
      - [text_track, text track, What the viewer reads]
      - [subs, subs, ""]
      - [written, written language, ""]
  season:
    kind: number
    called:
      - [season, season, ""]
      - [series_no, series, Which run of the show]
      - [s, season number, ""]
      - [series, series number, "The year of the programme, counted from its first"]
      - [season_idx, season index, ""]
  episode:
    kind: number
    called:
      - [ep, episode, ""]
      - [episode_no, episode number, Which instalment within the season]
      - [part, part, ""]
      - [e, ep, The single programme to play]
      - [chapter, chapter, ""]
  volume:
    kind: number
    called:
      - [vol, volume, ""]
      - [loudness, loudness, How loud the sound is]
      - [sound_level, sound level, ""]
      - [gain, gain, Speaker setting from 0 to 100]
      - [level, level, ""]
  screen:
    values: [living room, bedroom, kitchen, tablet, den, projector]
    called:
      - [device, device, ""]
      - [play_on, play on, Where the programme is shown]
      - [output, output, ""]
      - [screen, screen, Which television to use]
      - [cast_target, cast to, ""]
sentences:
  "":
    - "play it in [Korean](audio) with [English](subs) subtitles"
    - "I want to hear [Spanish](audio) and read along in [French](subs)"
    - "season [2](season) episode [5](episode) on the [bedroom](screen) telly"
    - "put [Polish](subs) captions on and turn it up to [30](volume)"
    - "that Italian cooking thing we watched on Sunday"
    - "[german](audio) dub [turkish](subs) subs ep [7](episode) series [3](season)"
    - "my gran only reads [Hindi](subs), but leave them talking in [English](audio)"
    - "I'm in the kitchen, give me 2 minutes"
    - "part [four](episode) of series [one](season), on the [projector](screen), volume [15](volume)"
    - "can the words at the bottom be [Italian](subs)"
  audio:
    - "[French](audio), with the writing in [English](subs)"
    - "have them speak [German](audio)"
    - "it's a Korean show but I'd like it voiced in [Spanish](audio)"
    - "don't care, as long as the text is [Polish](subs)"
  subs:
    - "[English](subs) please, nice and big"
    - "[Turkish](subs), and switch the sound to [Italian](audio)"
    - "I'm learning [Spanish](subs) so that"
    - "my French is hopeless, let me think"
  audio subs:
    - "[Hindi](audio) and [English](subs)"
    - "[French](subs) on the screen, [Korean](audio) out of the speakers"
    - "listen in [Polish](audio) read in [German](subs)"
  season:
    - "[three](season), episode [nine](episode)"
    - "we finished 4 so [5](season)"
    - "[1](season), in [Italian](audio) audio"
  episode:
    - "number [six](episode)"
    - "[10](episode), of season [2](season)"
    - "I fell asleep in 7 so put [7](episode) on again"
    - "the one with the 2 weddings"
  season episode:
    - "[4](season), [11](episode)"
    - "episode [eight](episode) from series [two](season)"
  volume:
    - "[twenty](volume), the baby's asleep"
    - "it's on 45 now, bring it down to [25](volume)"
    - "[12](volume), and send it to the [den](screen)"
  screen:
    - "the [tablet](screen), with [German](subs) subs"
    - "they're using the living room so the [kitchen](screen)"
  read_back:
    - "no, the voices should be [English](audio)"
    - "it's the subtitles I want in [Spanish](subs)"
    - "next one along, episode [3](episode)"
    - "quieter, [18](volume)"
    - "wrong series, it's [six](season)"
