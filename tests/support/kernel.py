"""Context Kernel files for tests."""

KERNEL = ".kernel/KERNEL.md"
OLD_JOURNAL = ".kernel/log/2026-03-02.md"
NEW_JOURNAL = ".kernel/log/2026-03-03.md"
STAMP = "2026-03-02T09:00:00Z"
PACKETS = "- [2026-02-10] Lend by the packet — rationale: nobody owns scales\n"
TOMATOES = "- [2026-02-17] No tomatoes in year one — rationale: blight last summer\n"
ENTRY = (
    "\n## 10:15 — Notes\n- Section: North Star\n- Change: updated\n- Detail: After the meeting.\n"
)

BUMP = (KERNEL, STAMP, "2026-03-03T10:15:00Z")
LOGGED = (NEW_JOURNAL, "# Kernel Log — 2026-03-03\n" + ENTRY)


def decide(*texts):
    return KERNEL, TOMATOES, TOMATOES + "".join(f"- {text}\n" for text in texts)


def checkpoint(*bullets):
    section = "## Fork Checkpoint\n" + "".join(f"- {bullet}\n" for bullet in bullets)
    return KERNEL, "## Historical", f"{section}\n## Historical"


def padding(repo, size):
    """The edit that brings the kernel to `size` bytes."""
    return KERNEL, "", "z" * (size - len(repo.read(KERNEL).encode()) - 1) + "\n"
