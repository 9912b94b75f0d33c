"""Puts a change to a model, and adds its questions to what the rules found."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from steward_core.doubts.findings import doubt_findings, repeats
from steward_core.doubts.fitting import path_score, rarities
from steward_core.doubts.inquiry import Inquiry, SecondReader
from steward_core.doubts.patches import read_patches
from steward_core.doubts.prompt import write_inquiry
from steward_core.doubts.subjects import Subject, find_subjects
from steward_core.doubts.withheld import is_lock_file, is_withheld, is_withheld_by_name
from steward_core.engine.detect import record_path_test
from steward_core.engine.pairs import Pair
from steward_core.engine.policy import apply_policy, by_urgency, counts
from steward_core.engine.questions import with_questions
from steward_core.errors import LimitError, MissingContent
from steward_core.limits import MAX_FILES_FOR_MODEL
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.rules.codes import STATEMENT_DOUBTED


def with_doubts(
    found: Sequence[Finding],
    pairs: Sequence[Pair],
    change: Change,
    reader: SecondReader,
    place: Callable[[Finding], Finding] = lambda finding: finding,
) -> tuple[list[Finding], tuple[str, ...]]:
    """The rules' findings, as they were, with the model's questions; and notes on its reading.

    `place` carries a finding from a trial merge to the branch.
    """
    if not (pairs and counts(pairs[0].head.ctx.config, STATEMENT_DOUBTED.code)):
        return list(found), ()
    try:
        prepared = _prepare(pairs, change, reader.budget)
    except (LimitError, MissingContent) as error:
        return list(found), (f"The model did not read this change: {error}.",)
    if not prepared:
        return list(found), ()
    subjects, inquiry = prepared
    opinion = reader.ask(inquiry)
    placed = (place(each) for each in doubt_findings(subjects, inquiry, opinion.doubts))
    new = [replace(f, state="introduced") for f in placed if not any(repeats(f, o) for o in found)]
    counted = apply_policy(new, pairs[0].head.ctx.config, change.pull.has_override_label)
    taken = [finding.question for finding in found if finding.question]
    asked = with_questions(counted, change, taken) if counted else ()
    return by_urgency([*found, *asked]), (opinion.note,) if opinion.note else ()


def _prepare(
    pairs: Sequence[Pair], change: Change, budget: int
) -> tuple[list[Subject], Inquiry] | None:
    """None if there is nothing to ask: no record bears on a file that may be sent."""
    base, head = (run.ctx for run in pairs[0].runs)
    documents = {d.path for pair in pairs for run in pair.runs for d in run.watch.documents}
    in_record_folder = record_path_test([pair.head.install for pair in pairs], head.config)

    def is_record(path: str) -> bool:
        return path in documents or (in_record_folder(path) and path.endswith(".md"))

    paths = [
        path
        for path, sides in change.files.items()
        if counts(head.config, STATEMENT_DOUBTED.code, path)
        if not (is_record(path) and sides.after)
        if not is_withheld_by_name(path) or (is_lock_file(path) and not sides.after)
    ]
    subjects = find_subjects(pairs, change, paths) if paths else []
    if not subjects:
        return None
    words = rarities(line.text for each in subjects for line in each.lines)
    cited = {path for each in subjects for path in each.cites}

    def promise(path: str) -> float:
        """A new file seldom undoes what was true."""
        is_new = not change.files[path].before
        return path_score(path, words) * (2 if path in cited else 1) * (0.4 if is_new else 1)

    paths.sort(key=promise, reverse=True)
    read, unread = paths[:MAX_FILES_FOR_MODEL], paths[MAX_FILES_FOR_MODEL:]
    patches = read_patches(
        change, read, lambda path: is_withheld(path, head.config, base.tree, head.tree), is_record
    )
    sent = {path for patch in patches.values() for path in (patch.path, patch.old_path)}
    bearing = sent.union(unread)
    subjects = [each for each in subjects if not bearing.isdisjoint(each.cites | each.governs)]
    if not (subjects and patches):
        return None
    return subjects, write_inquiry(subjects, patches, sorted(set(unread) - sent), budget)
