"""The words by which two texts are taken to share a topic."""

import re

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]{2,}+")
_STOP_WORDS = frozenset(
    """
    about add after all also and any are back because been before being but can change changed check
    code context could decision decisions did does doing done down each even every file files fix
    fixed for from get give going had has have her here him his how into its just keep know learning
    learnings like made make many may more most much must need new not note notes now off once one
    only other our out over own project put question questions ran record records repo repository
    run said same see set should show since some still such take task tasks than that the their them
    then there these they this those through too under until update upon use used using very was way
    well were what when where which while who why will with within would you your
    """.split()  # noqa: SIM905 - as a list this would take 150 lines
)


def words_in(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)} - _STOP_WORDS
