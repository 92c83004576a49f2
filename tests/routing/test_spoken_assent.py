import sokhan
from sokhan.line.audio.assent import must_hear


def test_a_yes_cancels_only_once_the_question_has_been_played():
    call = sokhan.ring("coach").hear("cancel booking AB1234").hear("Sara Rahimi")
    facts = {"origin": "Qom", "destination": "Yazd", "leaving": "2027-03-05"}
    call = call.answered({"status": "accepted", "facts": facts})
    assert call.say[: must_hear(call, call.utterance.segments)].endswith("Shall I cancel it?")
