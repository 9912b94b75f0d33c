"""The codes of plain ADR folders."""

from steward_core.model.findings import ItemKind, Rule

DUPLICATE_ID = Rule(
    "adr-duplicate-id",
    "error",
    "Two records share a number",
    "Two records in one folder have the same number, so a reference to it could mean either. "
    "A review, addendum or summary may share the number of its record.",
    "Give the newer record the next free number, in its file name, its title and its index row.",
    is_id_clash=True,
)
INDEX_ENTRY_MISSING = Rule(
    "adr-index-entry-missing",
    "warning",
    "A record is not in the index",
    "The index lists at least three quarters of the records, so readers take it to be complete. "
    "With `formats: {adr: block}` this is an error.",
    "Add a row for the record.",
    gate="index",
)
INDEX_STATUS_DIFFERS = Rule(
    "adr-index-status-differs",
    "warning",
    "The index and a record disagree on its status",
    "The index's Status column says one thing, and the record another. Superseded, deprecated and "
    "rejected count as one. With `formats: {adr: block}` this is an error.",
    "Correct whichever of the two is out of date.",
    gate="index",
)
NUMBER_MISMATCH = Rule(
    "adr-number-mismatch",
    "warning",
    "A title has another number than its file",
    "This usually follows from copying a record, or from renumbering only its file.",
    "Put the file's number in the title.",
)
BROKEN_LINK = Rule(
    "adr-broken-link",
    "warning",
    "A link leads nowhere",
    "A relative link in a record or its index names no file. A link that ends in `.html`, or has "
    "no extension, is also tried with `.md`.",
    "Correct the link, or remove it.",
)
SUPERSESSION_ONE_WAY = Rule(
    "adr-supersession-one-way",
    "warning",
    "A superseded record still reads as in force",
    "One record says that it supersedes another, whose status does not say so. It is a notice "
    "when words beside the reference may limit it to a part of the older record.",
    "Mark the older record as superseded, or say which part of it is replaced.",
)
SUCCESSOR_MISSING = Rule(
    "adr-successor-missing",
    "warning",
    "A record's successor is not there",
    "A superseded record sends its readers to a record that does not exist.",
    "Correct the reference, or add that record.",
)
REMOVED = Rule(
    "adr-removed",
    "warning",
    "An accepted record is deleted",
    "The reasons for a decision stay useful after it ends. Moving or renumbering a record, or "
    "deleting a second copy of it, is no removal.",
    "Restore the record, and mark it as deprecated.",
)
PATH_GONE = Rule(
    "adr-path-gone",
    "notice",
    "A decision cites a path that is gone",
    "The pull request deletes or renames a path that the Decision of a live record cites, and "
    "leaves the record as it was.",
    "Update the path, or supersede the record.",
)
REWRITTEN = Rule(
    "adr-rewritten",
    "notice",
    "An accepted decision is reworded",
    "The Decision of an accepted record loses ten words or more.",
    "If the decision itself has changed, consider a new record that supersedes this one.",
)

# Listed in the weekly review only.
PROPOSED = ItemKind(
    "adr-proposed",
    "A record has been proposed for a long time",
    "It is listed after 30 days. After a year it is only a hint.",
    "Accept it or reject it.",
)
