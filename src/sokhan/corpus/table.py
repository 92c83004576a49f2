"""A CSV or xlsx table with a row for each utterance, in columns that the user names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from sokhan.corpus.cells import number_in, seconds_in
from sokhan.corpus.dialogues import Label
from sokhan.corpus.openface import ACTION_UNITS
from sokhan.corpus.recordings import FeatureFiles
from sokhan.corpus.utterances import Imported, SystemUtterance, UserUtterance, Utterance, assignments, loosely, paired
from sokhan.errors import InputError
from sokhan.files.numbers import decimal_marks
from sokhan.files.spelling import suggest
from sokhan.files.tables import NoHeader, Row, read_table

NOTHING = ("", "n/a", "#n/a")
TRUTHS = {"true": 1, "false": 0}


@dataclass(frozen=True)
class TableOptions:
    """Each is a column's name, unless it says otherwise."""

    dialogue: str = "dialogue"
    speaker: str = "speaker"
    system: Sequence[str] = ("system",)  # what the speaker column calls the system
    act: Sequence[str] = ("act",)
    action: Sequence[str] = ()  # by default the columns of the user's acts
    subtype: Sequence[str] = ()  # ACTION=COLUMN
    utterance: str | None = None
    text: str | None = None
    reward: str | None = None
    label: Sequence[str] = ()
    where: Sequence[str] = ()  # COLUMN=VALUE
    merge: bool = False  # the system's consecutive rows
    openface: str | None = None
    opensmile: str | None = None
    start: str | None = None
    end: str | None = None
    action_unit: Sequence[str] = ACTION_UNITS
    language: str = "en"  # decides the code page of a file that is not Unicode
    seed: int = 0


def read_utterance_table(path: Path, options: TableOptions) -> Imported:
    reader = _Reader(path, options, FeatureFiles(path.parent, options.action_unit, options.seed))
    dialogues: dict[str, list[Row]] = {}
    for row in reader.rows():
        # A Persian keyboard types ۱ in one row, where a filled-down 1 stands in the next.
        key = re.sub(r"\d", lambda digit: str(int(digit[0])), reader.cell(row, options.dialogue))
        dialogues.setdefault(key, []).append(row)
    read = [paired(reader.cell(rows[0], options.dialogue), reader.utterances(rows)) for rows in dialogues.values()]
    reader.tally["user rows have no frame with a face, and so no visual features"] = reader.recordings.faceless
    return Imported(read, [f"{count:,} {finding}." for finding, count in reader.tally.items() if count])


@dataclass
class _Reader:
    path: Path
    options: TableOptions
    recordings: FeatureFiles
    tally: Counter[str] = field(default_factory=Counter)
    marks: str = "."  # what may be the decimal mark of the rewards

    def __post_init__(self) -> None:
        self.subtypes = [(loosely(action), column) for action, column in assignments(self.options.subtype, "--subtype")]
        self.system = {loosely(name) for name in self.options.system}

    def cell(self, row: Row, column: str | None) -> str:
        return row.cells[column.strip().casefold()] if column else ""

    def value(self, row: Row, column: str | None) -> str:
        cell = self.cell(row, column)
        return "" if cell.casefold() in NOTHING else cell

    def rows(self) -> list[Row]:
        options, filters = self.options, assignments(self.options.where, "--where")
        named = [options.dialogue, options.speaker, *options.act, *options.action, options.utterance, options.text]
        named += [options.reward, options.openface, options.opensmile, options.start, options.end, *options.label]
        named += [*(column for _, column in self.subtypes), *(column for column, _ in filters)]
        required = list(dict.fromkeys(name.strip().casefold() for name in named if name))
        usual = [name for name in ("text", "reward") if name not in required]
        try:
            table = read_table(self.path, required, usual, options.language)
        except NoHeader as error:
            raise InputError(f"{error}\nOr name its columns, with --dialogue, --speaker, --act and the rest.") from None
        rows = [row for row in table.rows if not row.empty]
        for row in rows:
            for column in (options.dialogue, options.speaker):
                if not self.cell(row, column):
                    raise InputError(f"{self.path}:{row.line}: '{column}' is empty. Fill it in on every row.")
        rewards = [self.cell(row, options.reward or "reward") for row in rows]
        self.marks = decimal_marks(rewards, ".," if any("," in reward for reward in rewards) else table.usual_marks)
        self._check_present(rows, options.speaker, options.system, "Say who the system is with --system.")
        for column in {column for column, _ in filters}:
            self._check_present(rows, column, [value for name, value in filters if name == column], "")
        for column in {column for column, _ in filters}:
            wanted = {loosely(value) for name, value in filters if name == column}
            rows = [row for row in rows if loosely(self.cell(row, column)) in wanted]
        return rows

    def _check_present(self, rows: Sequence[Row], column: str, values: Iterable[str], hint: str) -> None:
        present = Counter(loosely(self.cell(row, column)) for row in rows)
        for value in values:
            if rows and loosely(value) not in present:
                choices = suggest(value, [name for name, _ in present.most_common(50)])
                raise InputError(f"{self.path}: no row has '{value}' under '{column}'. {choices} {hint}".strip())

    def utterances(self, rows: list[Row]) -> list[Utterance]:
        utterances: list[Utterance] = []
        for versions in self._in_order(rows):
            if loosely(self.cell(versions[0], self.options.speaker)) not in self.system:
                utterances.append(self._user(versions))
            elif system := self._system(versions):
                self._add(system, utterances)
            else:
                self.tally["system rows have no action, and were left out"] += 1
        return utterances

    def _add(self, system: SystemUtterance, utterances: list[Utterance]) -> None:
        if not (utterances and isinstance(before := utterances[-1], SystemUtterance)):
            utterances.append(system)
        elif self.options.merge:
            utterances[-1] = before.then(system)
            self.tally["system rows were merged with the one before"] += 1
        else:
            utterances.append(system)
            repeats = "" if self.options.utterance else ". If labellers repeat rows, name a column with --utterance"
            self.tally[f"system rows follow another, and --merge would join them{repeats}"] += 1

    def _in_order(self, rows: list[Row]) -> list[list[Row]]:
        """The rows of each utterance: several, where each labeller has one."""
        if not (column := self.options.utterance):
            return [[row] for row in rows]
        versions: dict[float, list[Row]] = {}
        for row in rows:
            same = versions.setdefault(seconds_in(self.cell(row, column), self._place(row, column)), [])
            if same and loosely(self.cell(same[0], self.options.speaker)) != loosely(
                self.cell(row, self.options.speaker)
            ):
                raise InputError(
                    f"{self._place(row, column)}: line {same[0].line} has this number and another speaker."
                )
            same.append(row)
        self.tally["utterances have several rows, and take the commonest labels"] += sum(
            len(same) > 1 for same in versions.values()
        )
        return [versions[number] for number in sorted(versions)]

    def _commonest(self, versions: Sequence[Row], column: str | None) -> str:
        """A tie goes to the first in the alphabet, so that the order of rows does not matter."""
        votes = Counter(filter(None, (self.value(row, column) for row in versions)))
        return max(sorted(votes), key=votes.__getitem__, default="")

    def _labels(self, versions: Sequence[Row], columns: Iterable[str]) -> list[str]:
        return [label for column in dict.fromkeys(columns) if (label := self._commonest(versions, column))]

    def _with_subtypes(self, versions: Sequence[Row], action: str) -> str:
        columns = [column for name, column in self.subtypes if name == loosely(action)]
        return "_".join([action, *self._labels(versions, columns)])

    def _system(self, versions: list[Row]) -> SystemUtterance | None:
        parts = self._labels(versions, self.options.action or self.options.act)
        if not (action := "+".join(self._with_subtypes(versions, part) for part in parts)):
            return None
        paid = self.options.reward or "reward"
        reward = self._commonest(versions, paid)
        earned = number_in(reward, self._place(versions[0], paid), self.marks) if reward else None
        return SystemUtterance(action, earned, self.cell(versions[0], self.options.text or "text"))

    def _user(self, versions: list[Row]) -> UserUtterance:
        options = self.options
        self.tally["user rows have a reward, which only a system row can earn"] += any(
            self.value(row, options.reward or "reward") for row in versions
        )
        acts = [act.strip() for act in "|".join(self._labels(versions, options.act)).split("|") if act.strip()]
        labels = {name: _label(value) for name in options.label if (value := self._commonest(versions, name))}
        return UserUtterance(acts, self.cell(versions[0], options.text or "text"), labels, self._features(versions[0]))

    def _features(self, row: Row) -> dict[str, np.ndarray]:
        options, features = self.options, {}
        start, end = (
            seconds_in(cell, self._place(row, column)) if (cell := self.value(row, column)) else None
            for column in (options.start, options.end)
        )
        if end is not None and end <= (start or 0):
            raise InputError(f"{self._place(row, options.end)}: the utterance does not end after it starts.")
        readers = {"visual": self.recordings.visual, "acoustic": self.recordings.acoustic}
        for (modality, read), column in zip(readers.items(), (options.openface, options.opensmile), strict=True):
            try:
                if (cell := self.value(row, column)) and (vector := read(cell, start, end)) is not None:
                    features[modality] = vector
            except InputError as error:
                raise InputError(f"{self.path}:{row.line}: {error}") from None
        return features

    def _place(self, row: Row, column: str | None) -> str:
        return f"{self.path}:{row.line}: {column}"


def _label(cell: str) -> Label:
    whole = re.fullmatch(r"(-?(?:0|[1-9]\d{0,14}))(?:[.,]0)?", cell)  # 007 is a name
    return int(whole[1]) if whole else TRUTHS.get(cell.casefold(), cell)
