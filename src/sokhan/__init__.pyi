"""The types of the names that __init__.py loads lazily."""

from types import ModuleType

from sokhan.api import Learning as Learning
from sokhan.api import LineSummary as LineSummary
from sokhan.api import learn as learn
from sokhan.api import ring as ring
from sokhan.api import simulate as simulate
from sokhan.call.call import Call as Call
from sokhan.call.queries import Query as Query
from sokhan.callers.simulation import Summary as Summary
from sokhan.corpus.dialogues import Dialogue as Dialogue
from sokhan.corpus.dialogues import Turn as Turn
from sokhan.corpus.dialogues import read_corpus as read_corpus
from sokhan.corpus.dialogues import write_corpus as write_corpus
from sokhan.errors import InputError as InputError
from sokhan.errors import SeveralTasksError as SeveralTasksError
from sokhan.inputs import load as load
from sokhan.language.acts import Act as Act
from sokhan.language.acts import Hypothesis as Hypothesis
from sokhan.language.acts import Prompt as Prompt
from sokhan.language.nlu.explaining import Reason as Reason
from sokhan.language.understanding import Understander as Understander
from sokhan.learn.saving import SavedPolicy as SavedPolicy
from sokhan.learn.saving import load_policy as load_policy
from sokhan.learn.saving import save_policy as save_policy
from sokhan.library.adapting import Adapted as Adapted
from sokhan.library.adapting import adapt as adapt
from sokhan.library.comparing import compare as compare
from sokhan.library.corpora import ImportedCorpus as ImportedCorpus
from sokhan.library.corpora import import_corpus as import_corpus
from sokhan.library.corpora import synthesise as synthesise
from sokhan.library.evaluating import ConversationEvaluation as ConversationEvaluation
from sokhan.library.evaluating import FormEvaluation as FormEvaluation
from sokhan.library.evaluating import evaluate as evaluate
from sokhan.library.exporting import export_calls as export_calls
from sokhan.library.fitting import ConversationFit as ConversationFit
from sokhan.library.fitting import FormFit as FormFit
from sokhan.library.fitting import learn_corpus as learn_corpus
from sokhan.library.line_learning import LineLearning as LineLearning
from sokhan.library.line_learning import learn_line as learn_line
from sokhan.library.recordings import MissingRecording as MissingRecording
from sokhan.library.recordings import RecordingsAudit as RecordingsAudit
from sokhan.library.recordings import audit_recordings as audit_recordings
from sokhan.library.reproducing import reproduce as reproduce
from sokhan.library.reusing import ConversationReuse as ConversationReuse
from sokhan.library.reusing import FormReuse as FormReuse
from sokhan.library.reusing import reuse as reuse
from sokhan.library.serving import Listening as Listening
from sokhan.library.serving import serve as serve
from sokhan.library.spoken_calls import SpokenCalls as SpokenCalls
from sokhan.library.spoken_calls import simulate_speech as simulate_speech
from sokhan.library.study_files import study as study
from sokhan.library.tasks import Checked as Checked
from sokhan.library.tasks import Scaffold as Scaffold
from sokhan.library.tasks import check as check
from sokhan.library.tasks import init as init
from sokhan.library.testing import Chat as Chat
from sokhan.library.testing import Tested as Tested
from sokhan.library.testing import run_tests as run_tests
from sokhan.library.transcribing import Transcript as Transcript
from sokhan.library.transcribing import transcribe as transcribe
from sokhan.library.transcribing import transcribe_each as transcribe_each
from sokhan.library.understanding import Scored as Scored
from sokhan.library.understanding import Understood as Understood
from sokhan.library.understanding import score as score
from sokhan.library.understanding import understand as understand
from sokhan.library.understanding import understand_each as understand_each
from sokhan.line.hearing import Said as Said
from sokhan.line.insight.export import Exported as Exported
from sokhan.line.line import Line as Line
from sokhan.line.testing.playing import Played as Played
from sokhan.line.upkeep import Upkeep as Upkeep
from sokhan.reuse.method import Known as Known
from sokhan.reuse.method import Reused as Reused
from sokhan.reuse.trust import Trust as Trust
from sokhan.studies.comparison.study import StudyReport as StudyReport
from sokhan.studies.report import Report as Report
from sokhan.task.conversation import ConversationTask as ConversationTask
from sokhan.task.form import FormTask as FormTask
from sokhan.task.line import LineTask as LineTask
from sokhan.task.problems import TaskError as TaskError
from sokhan.task.search import SearchTask as SearchTask

__version__: str
OWN_PROCESS: str

class _CallablePackage(ModuleType): ...
