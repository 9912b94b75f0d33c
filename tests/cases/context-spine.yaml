base_date: '2026-03-02T09:00:00Z'
base:
  AGENTS.md: |
    # AGENTS.md

    Protocol version: 2

    ## Purpose
    Tideboard prints tide times for one small harbour. Its notes follow Context Spine.

    ## Read order
    Start with the handoff, then the state file.

    ## Working rules
    - Store heights in centimetres.

    ## Hard-stop areas
    - The chart datum
    - Anything that sends text messages

    ## Validation
    Run the unit suite.

    ## Doc-sync
    Touch the notes when a fact moves.

    ## Final report
    ### Execution context
    ### Work performed
    ### Files changed
    ### External effects
    ### Validated
    ### State updated
    ### Decisions
    ### Needs human input
    ### Next
  ai-state/CURRENT_STATE.md: |
    # Current State

    Protocol version: 2

    ## One-line summary
    Prints a week of tides on one sheet.

    ## Canonical project identity
    The tideboard repository, main branch.

    ## Current product behavior
    One command writes one PDF.

    ## Current architecture
    A single module, `src/tides.py`, over SQLite.

    ## Implemented
    High and low water.

    ## Intentionally not implemented
    Surge forecasts.

    ## Active constraints
    Must fit on A4.

    ## External state and source freshness
    Gauge readings were copied in February.

    ## Automation profile
    Manual - somebody runs it on Mondays.

    ## Known risks
    Clock changes in spring.

    ## Last verified
    2026-03-01

    ## Related decisions
    D-0001, D-0002
  ai-state/DECISIONS.md: |
    # Decisions

    ## D-0001: Print on A4

    Date: 2026-01-20
    Status: Accepted
    Supersedes: none
    Superseded by: none

    ### Context
    The noticeboard frame is A4.

    ### Decision
    One portrait sheet a week.

    ### Consequences
    Seven rows at most.

    ### Alternatives considered
    A till roll.

    ## D-0002: Keep tide tables in SQLite

    Date: 2026-02-11
    Status: Accepted
    Supersedes: none
    Superseded by: none

    ### Context
    Flat files took four seconds to scan.

    ### Decision
    Load them into one database.

    ### Consequences
    An import step is needed.

    ### Alternatives considered
    A pickle cache.
  ai-state/HANDOFF.md: |
    # Handoff

    Protocol version: 2

    ## Continuity context
    - Revision, branch, or snapshot: main
    - Active task or run: `ai-state/tasks/T-0001.md`
    - Surface and execution host: office laptop

    ## Current focus
    Moon phases.

    ## Last completed
    The database import.

    ## Next action
    Draw the four moon symbols.

    ## Blockers
    None.

    ## Authority and write ownership
    - Authority source and status: T-0001, approved
    - Active state writer or integrator: the Monday session

    ## Needs human input
    - Is a larger typeface wanted?

    ## Validation
    Passed:
    - unit suite
    Failed:
    Not run:
    - test print

    ## External side effects
    None.

    ## Files or areas touched
    - `src/tides.py`

    ## Notes for next continuation
    The printer jams on card.
  ai-state/tasks/T-0001.md: |
    # T-0001: Add moon phases

    ## Status
    Active

    ## Goal
    Show the phase beside each day.

    ## Non-goals
    Moonrise times.

    ## Scope
    Allowed:
    - `src/tides.py`

    Forbidden:
    - `src/alerts/`

    ## Authority envelope
    Local edits, approved by the harbour office.

    ## Validation
    The unit suite.

    ## Done when
    A test print shows the symbols.
  src/tides.py: |
    DAYS = 7
  src/alerts/sms.py: |
    ENABLED = False
cases:
- name: healthy after ten code-only commits
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      src/tides.py: |
        DAYS = 8
  - date: '2026-03-03T11:00:00Z'
    files:
      src/tides.py: |
        DAYS = 9
  - date: '2026-03-03T12:00:00Z'
    files:
      src/tides.py: |
        DAYS = 10
  - date: '2026-03-03T13:00:00Z'
    files:
      src/tides.py: |
        DAYS = 11
  - date: '2026-03-03T14:00:00Z'
    files:
      src/tides.py: |
        DAYS = 12
  - date: '2026-03-03T15:00:00Z'
    files:
      src/tides.py: |
        DAYS = 13
  - date: '2026-03-03T16:00:00Z'
    files:
      src/tides.py: |
        DAYS = 14
  - date: '2026-03-03T17:00:00Z'
    files:
      src/tides.py: |
        DAYS = 15
  - date: '2026-03-03T18:00:00Z'
    files:
      src/tides.py: |
        DAYS = 16
  - date: '2026-03-03T19:00:00Z'
    files:
      src/tides.py: |
        DAYS = 17
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: reference
- name: decisions file is absent
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/DECISIONS.md: null
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-file-missing ai-state/DECISIONS.md error
  checked: reference
- name: heading in the wrong case and a lost validation label
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/CURRENT_STATE.md: |
        # Current State

        Protocol version: 2

        ## One-line summary
        Prints a week of tides on one sheet.

        ## Canonical project identity
        The tideboard repository, main branch.

        ## Current product behavior
        One command writes one PDF.

        ## Current architecture
        A single module, `src/tides.py`, over SQLite.

        ## Implemented
        High and low water.

        ## Intentionally not implemented
        Surge forecasts.

        ## Active constraints
        Must fit on A4.

        ## External state and source freshness
        Gauge readings were copied in February.

        ## Automation profile
        Manual - somebody runs it on Mondays.

        ## Known Risks
        Clock changes in spring.

        ## Last verified
        2026-03-01

        ## Related decisions
        D-0001, D-0002
      ai-state/HANDOFF.md: |
        # Handoff

        Protocol version: 2

        ## Continuity context
        - Revision, branch, or snapshot: main
        - Active task or run: `ai-state/tasks/T-0001.md`
        - Surface and execution host: office laptop

        ## Current focus
        Moon phases.

        ## Last completed
        The database import.

        ## Next action
        Draw the four moon symbols.

        ## Blockers
        None.

        ## Authority and write ownership
        - Authority source and status: T-0001, approved
        - Active state writer or integrator: the Monday session

        ## Needs human input
        - Is a larger typeface wanted?

        ## Validation
        Passed:
        - unit suite
        Failed:

        ## External side effects
        None.

        ## Files or areas touched
        - `src/tides.py`

        ## Notes for next continuation
        The printer jams on card.
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-section-missing ai-state/CURRENT_STATE.md error
  - spine-validation-label-missing ai-state/HANDOFF.md error
  checked: reference
- name: unknown automation mode and no writer field
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/CURRENT_STATE.md: |
        # Current State

        Protocol version: 2

        ## One-line summary
        Prints a week of tides on one sheet.

        ## Canonical project identity
        The tideboard repository, main branch.

        ## Current product behavior
        One command writes one PDF.

        ## Current architecture
        A single module, `src/tides.py`, over SQLite.

        ## Implemented
        High and low water.

        ## Intentionally not implemented
        Surge forecasts.

        ## Active constraints
        Must fit on A4.

        ## External state and source freshness
        Gauge readings were copied in February.

        ## Automation profile
        Nightly - a timer runs it.

        ## Known risks
        Clock changes in spring.

        ## Last verified
        2026-03-01

        ## Related decisions
        D-0001, D-0002
      ai-state/HANDOFF.md: |
        # Handoff

        Protocol version: 2

        ## Continuity context
        - Revision, branch, or snapshot: main
        - Active task or run: `ai-state/tasks/T-0001.md`
        - Surface and execution host: office laptop

        ## Current focus
        Moon phases.

        ## Last completed
        The database import.

        ## Next action
        Draw the four moon symbols.

        ## Blockers
        None.

        ## Authority and write ownership
        - Authority source and status: T-0001, approved

        ## Needs human input
        - Is a larger typeface wanted?

        ## Validation
        Passed:
        - unit suite
        Failed:
        Not run:
        - test print

        ## External side effects
        None.

        ## Files or areas touched
        - `src/tides.py`

        ## Notes for next continuation
        The printer jams on card.
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-automation-mode ai-state/CURRENT_STATE.md error
  - spine-field-missing ai-state/HANDOFF.md error
  checked: reference
- name: version 1 install is only warned about
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      AGENTS.md: |
        # AGENTS.md

        ## Purpose
        Tideboard prints tide times for one small harbour. Its notes follow Context Spine.

        ## Read order
        Start with the handoff, then the state file.

        ## Working rules
        - Store heights in centimetres.

        ## Hard-stop areas
        - The chart datum
        - Anything that sends text messages

        ## Validation
        Run the unit suite.

        ## Doc-sync
        Touch the notes when a fact moves.

        ## Final report
        ### Execution context
        ### Work performed
        ### Files changed
        ### Validated
        ### State updated
        ### Decisions
        ### Needs human input
        ### Next
      ai-state/CURRENT_STATE.md: |
        # Current State

        ## One-line summary
        Prints a week of tides on one sheet.

        ## Canonical project identity
        The tideboard repository, main branch.

        ## Current product behavior
        One command writes one PDF.

        ## Current architecture
        A single module, `src/tides.py`, over SQLite.

        ## Implemented
        High and low water.

        ## Intentionally not implemented
        Surge forecasts.

        ## Active constraints
        Must fit on A4.

        ## External state and source freshness
        Gauge readings were copied in February.

        ## Known risks
        Clock changes in spring.

        ## Last verified
        2026-03-01

        ## Related decisions
        D-0001, D-0002
      ai-state/HANDOFF.md: |
        # Handoff

        ## Continuity context
        - Revision, branch, or snapshot: main
        - Active task or run: `ai-state/tasks/T-0001.md`
        - Surface and execution host: office laptop

        ## Current focus
        Moon phases.

        ## Last completed
        The database import.

        ## Next action
        Draw the four moon symbols.

        ## Blockers
        None.

        ## Authority and write ownership
        - Authority source and status: T-0001, approved
        - Active state writer or integrator: the Monday session

        ## Needs human input
        - Is a larger typeface wanted?

        ## Validation
        Passed:
        - unit suite
        Failed:
        Not run:
        - test print

        ## External side effects
        None.

        ## Files or areas touched
        - `src/tides.py`

        ## Notes for next session
        The printer jams on card.
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-version-absent AGENTS.md warning
  checked: reference
- name: handoff has no marker, is one line too long and names a missing task
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/HANDOFF.md: |
        # Handoff

        ## Continuity context
        - Revision, branch, or snapshot: main
        - Active task or run: `ai-state/tasks/T-0009.md`
        - Surface and execution host: office laptop

        ## Current focus
        Moon phases.

        ## Last completed
        The database import.

        ## Next action
        Draw the four moon symbols.

        ## Blockers
        None.

        ## Authority and write ownership
        - Authority source and status: T-0001, approved
        - Active state writer or integrator: the Monday session

        ## Needs human input
        - Is a larger typeface wanted?

        ## Validation
        Passed:
        - unit suite
        Failed:
        Not run:
        - test print

        ## External side effects
        None.

        ## Files or areas touched
        - `src/tides.py`

        ## Notes for next continuation
        The printer jams on card.
        Note 1.
        Note 2.
        Note 3.
        Note 4.
        Note 5.
        Note 6.
        Note 7.
        Note 8.
        Note 9.
        Note 10.
        Note 11.
        Note 12.
        Note 13.
        Note 14.
        Note 15.
        Note 16.
        Note 17.
        Note 18.
        Note 19.
        Note 20.
        Note 21.
        Note 22.
        Note 23.
        Note 24.
        Note 25.
        Note 26.
        Note 27.
        Note 28.
        Note 29.
        Note 30.
        Note 31.
        Note 32.
        Note 33.
        Note 34.
        Note 35.
        Note 36.
        Note 37.
        Note 38.
        Note 39.
        Note 40.
        Note 41.
        Note 42.
        Note 43.
        Note 44.
        Note 45.
        Note 46.
        Note 47.
        Note 48.
        Note 49.
        Note 50.
        Note 51.
        Note 52.
        Note 53.
        Note 54.
        Note 55.
        Note 56.
        Note 57.
        Note 58.
        Note 59.
        Note 60.
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-active-task-missing ai-state/HANDOFF.md warning
  - spine-too-long ai-state/HANDOFF.md warning
  - spine-version-mismatch ai-state/HANDOFF.md error
  checked: reference
- name: eleven commits since the state files changed
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      src/tides.py: |
        DAYS = 8
  - date: '2026-03-03T11:00:00Z'
    files:
      src/tides.py: |
        DAYS = 9
  - date: '2026-03-03T12:00:00Z'
    files:
      src/tides.py: |
        DAYS = 10
  - date: '2026-03-03T13:00:00Z'
    files:
      src/tides.py: |
        DAYS = 11
  - date: '2026-03-03T14:00:00Z'
    files:
      src/tides.py: |
        DAYS = 12
  - date: '2026-03-03T15:00:00Z'
    files:
      src/tides.py: |
        DAYS = 13
  - date: '2026-03-03T16:00:00Z'
    files:
      src/tides.py: |
        DAYS = 14
  - date: '2026-03-03T17:00:00Z'
    files:
      src/tides.py: |
        DAYS = 15
  - date: '2026-03-03T18:00:00Z'
    files:
      src/tides.py: |
        DAYS = 16
  - date: '2026-03-03T19:00:00Z'
    files:
      src/tides.py: |
        DAYS = 17
  - date: '2026-03-03T20:00:00Z'
    files:
      src/tides.py: |
        DAYS = 18
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-state-stale ai-state/CURRENT_STATE.md warning
  - spine-state-stale ai-state/HANDOFF.md warning
  checked: reference
- name: an unrelated ai-state folder is not claimed
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      AGENTS.md: |
        # Agents

        Use tabs.
      ai-state/CURRENT_STATE.md: null
      ai-state/DECISIONS.md: null
      ai-state/tasks/T-0001.md: null
      ai-state/HANDOFF.md: |
        # Handoff

        The plugin shipped on Friday.
      ai-state/PROGRESS.md: |
        # Progress

        All done.
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: documents
- name: finished task still active, a dangling id, a reused id and an order without a status
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/DECISIONS.md: |
        # Decisions

        ## D-0001: Print on A4

        Date: 2026-01-20
        Status: Accepted
        Supersedes: none
        Superseded by: none

        ### Context
        The noticeboard frame is A4.

        ### Decision
        One portrait sheet a week.

        ### Consequences
        Seven rows at most.

        ### Alternatives considered
        A till roll.

        ## D-0002: Keep tide tables in SQLite

        Date: 2026-02-11
        Status: Accepted
        Supersedes: none
        Superseded by: none

        ### Context
        Flat files took four seconds to scan.

        ### Decision
        Load them into one database.

        ### Consequences
        An import step is needed.

        ### Alternatives considered
        A pickle cache.

        ## D-0002: Print on A3

        Date: soon
        Status: Accepted
        Supersedes: none
        Superseded by: none

        ### Context
        The frame was replaced.

        ### Decision
        Use the bigger sheet.

        ### Consequences
        A fortnight fits.

        ### Alternatives considered
        Two A4 sheets.
      ai-state/tasks/T-0002.md: |
        # T-0002: Laminate the sheet

        ## Goal
        Keep rain off.
      ai-state/tasks/T-0001.md: |
        # T-0001: Add moon phases

        ## Status
        Done

        ## Goal
        Show the phase beside each day.

        ## Non-goals
        Moonrise times.

        ## Scope
        Allowed:
        - `src/tides.py`

        Forbidden:
        - `src/alerts/`

        ## Authority envelope
        Local edits, approved by the harbour office.

        ## Validation
        The unit suite.

        ## Done when
        A test print shows the symbols.
      ai-state/CURRENT_STATE.md: |
        # Current State

        Protocol version: 2

        ## One-line summary
        Prints a week of tides on one sheet.

        ## Canonical project identity
        The tideboard repository, main branch.

        ## Current product behavior
        One command writes one PDF.

        ## Current architecture
        A single module, `src/tides.py`, over SQLite.

        ## Implemented
        High and low water.

        ## Intentionally not implemented
        Surge forecasts.

        ## Active constraints
        Must fit on A4.

        ## External state and source freshness
        Gauge readings were copied in February.

        ## Automation profile
        Manual - somebody runs it on Mondays.

        ## Known risks
        Clock changes in spring.

        ## Last verified
        2026-03-01

        ## Related decisions
        D-0001, D-0007
  today: '2026-03-05'
  pull_request: false
  expect:
  - spine-active-task-closed ai-state/HANDOFF.md warning
  - spine-decision-duplicate ai-state/DECISIONS.md error
  - spine-decision-fields ai-state/DECISIONS.md notice
  - spine-reference-unknown ai-state/CURRENT_STATE.md warning
  - spine-task-invalid ai-state/tasks/T-0002.md warning
  checked: documents
- name: pull request supersedes a decision properly
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/DECISIONS.md: |
        # Decisions

        ## D-0001: Print on A4

        Date: 2026-01-20
        Status: Superseded
        Supersedes: none
        Superseded by: D-0003

        ### Context
        The noticeboard frame is A4.

        ### Decision
        One portrait sheet a week.

        ### Consequences
        Seven rows at most.

        ### Alternatives considered
        A till roll.

        ## D-0002: Keep tide tables in SQLite

        Date: 2026-02-11
        Status: Accepted
        Supersedes: none
        Superseded by: none

        ### Context
        Flat files took four seconds to scan.

        ### Decision
        Load them into one database.

        ### Consequences
        An import step is needed.

        ### Alternatives considered
        A pickle cache.

        ## D-0003: Print on A3

        Date: 2026-03-03
        Status: Accepted
        Supersedes: D-0001
        Superseded by: none

        ### Context
        The frame was replaced.

        ### Decision
        Use the bigger sheet.

        ### Consequences
        A fortnight fits.

        ### Alternatives considered
        Two A4 sheets.
      src/tides.py: |
        DAYS = 14
  today: '2026-03-05'
  pull_request: true
  expect: []
  checked: documents
- name: pull request rewords an accepted decision and reopens a finished order
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      ai-state/tasks/T-0001.md: |
        # T-0001: Add moon phases

        ## Status
        Done

        ## Goal
        Show the phase beside each day.

        ## Non-goals
        Moonrise times.

        ## Scope
        Allowed:
        - `src/tides.py`

        Forbidden:
        - `src/alerts/`

        ## Authority envelope
        Local edits, approved by the harbour office.

        ## Validation
        The unit suite.

        ## Done when
        A test print shows the symbols.
      ai-state/HANDOFF.md: |
        # Handoff

        Protocol version: 2

        ## Continuity context
        - Revision, branch, or snapshot: main
        - Active task or run: None.
        - Surface and execution host: office laptop

        ## Current focus
        Moon phases.

        ## Last completed
        The database import.

        ## Next action
        Draw the four moon symbols.

        ## Blockers
        None.

        ## Authority and write ownership
        - Authority source and status: T-0001, approved
        - Active state writer or integrator: the Monday session

        ## Needs human input
        - Is a larger typeface wanted?

        ## Validation
        Passed:
        - unit suite
        Failed:
        Not run:
        - test print

        ## External side effects
        None.

        ## Files or areas touched
        - `src/tides.py`

        ## Notes for next continuation
        The printer jams on card.
  - date: '2026-03-04T10:00:00Z'
    files:
      ai-state/tasks/T-0001.md: |
        # T-0001: Add moon phases

        ## Status
        Active

        ## Goal
        Show the phase beside each day.

        ## Non-goals
        Moonrise times.

        ## Scope
        Allowed:
        - `src/tides.py`

        Forbidden:
        - `src/alerts/`

        ## Authority envelope
        Local edits, approved by the harbour office.

        ## Validation
        The unit suite.

        ## Done when
        A test print shows the symbols.
      ai-state/DECISIONS.md: |
        # Decisions

        ## D-0001: Print on A4

        Date: 2026-01-20
        Status: Accepted
        Supersedes: none
        Superseded by: none

        ### Context
        The noticeboard frame is A4.

        ### Decision
        One landscape sheet a week.

        ### Consequences
        Seven rows at most.

        ### Alternatives considered
        A till roll.

        ## D-0002: Keep tide tables in SQLite

        Date: 2026-02-11
        Status: Accepted
        Supersedes: none
        Superseded by: none

        ### Context
        Flat files took four seconds to scan.

        ### Decision
        Load them into one database.

        ### Consequences
        An import step is needed.

        ### Alternatives considered
        A pickle cache.
  today: '2026-03-05'
  pull_request: true
  expect:
  - spine-decision-rewritten ai-state/DECISIONS.md error introduced
  - spine-task-reopened ai-state/tasks/T-0001.md warning introduced
  checked: documents
- name: pull request enters forbidden scope and raises automation
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      src/alerts/sms.py: |
        ENABLED = True
      ai-state/CURRENT_STATE.md: |
        # Current State

        Protocol version: 2

        ## One-line summary
        Prints a week of tides on one sheet.

        ## Canonical project identity
        The tideboard repository, main branch.

        ## Current product behavior
        One command writes one PDF.

        ## Current architecture
        A single module, `src/tides.py`, over SQLite.

        ## Implemented
        High and low water.

        ## Intentionally not implemented
        Surge forecasts.

        ## Active constraints
        Must fit on A4.

        ## External state and source freshness
        Gauge readings were copied in February.

        ## Automation profile
        Mode: Bounded-write

        ## Known risks
        Clock changes in spring.

        ## Last verified
        2026-03-01

        ## Related decisions
        D-0001, D-0002
  today: '2026-03-05'
  pull_request: true
  expect:
  - spine-authority-changed ai-state/CURRENT_STATE.md notice introduced
  - spine-scope-forbidden src/alerts/sms.py warning introduced
  checked: documents
