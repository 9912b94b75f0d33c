base_date: '2026-03-02T09:00:00Z'
base:
  .kernel/KERNEL.md: |
    # Project Kernel — Seed Library
    Last-Updated: 2026-03-02T09:00:00Z
    Kernel-Version: 1

    ## North Star
    A lending shelf of vegetable seed for one allotment site.

    ## Locked Decisions
    - [2026-02-10] Lend by the packet — rationale: nobody owns scales
    - [2026-02-17] No tomatoes in year one — rationale: blight last summer

    ## Open Questions
    - Who keeps the shed key? — blocking: opening hours

    ## Active Artifacts
    - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
    - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
      mostly beans, last touched: 2026-02-26

    ## Threats & Landmines
    - Mice reached the paper packets in January.

    ## Pending Hand-offs
    - Price metal tins.

    ## Historical Context (compacted)
    Began as a swap table at the autumn fair.

    ## Resume Protocol
    Summarise the goal and the open work, then ask what to do.
  .kernel/log/2026-03-02.md: |
    # Kernel Log — 2026-03-02

    ## 09:00 — Notes brought up to date
    - Section: Pending Hand-offs
    - Change: added
    - Detail: Recorded after the committee met.
  outputs/launch.md: |
    # Launch

    Two Saturdays a month.
  outputs/stock.csv: |
    variety,packets
    runner bean,12
cases:
- name: healthy with an empty section, a checkpoint and the short history heading
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-02T09:00:00Z
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - [2026-02-17] No tomatoes in year one — rationale: blight last summer

        ## Open Questions
        - Who keeps the shed key? — blocking: opening hours

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines

        ## Pending Hand-offs
        - Price metal tins.

        ## Fork Checkpoint
        - Created: 2026-03-02 09:00
        - From-context: stock counted
        - Resume instructions: order tins

        ## Historical Context
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: documents
- name: required section gone and timestamp in words
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: last Monday
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - [2026-02-17] No tomatoes in year one — rationale: blight last summer

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price metal tins.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
  today: '2026-03-05'
  pull_request: false
  expect:
  - kernel-section-missing .kernel/KERNEL.md error
  - kernel-timestamp-invalid .kernel/KERNEL.md error
  checked: documents
- name: sections out of order and an unknown version
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-02T09:00:00Z
        Kernel-Version: 3

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Open Questions
        - Who keeps the shed key? — blocking: opening hours

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - [2026-02-17] No tomatoes in year one — rationale: blight last summer

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price metal tins.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
  today: '2026-03-05'
  pull_request: false
  expect:
  - kernel-header .kernel/KERNEL.md warning
  - kernel-section-order .kernel/KERNEL.md warning
  checked: documents
- name: one byte past the compaction threshold
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-02T09:00:00Z
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - [2026-02-17] No tomatoes in year one — rationale: blight last summer

        ## Open Questions
        - Who keeps the shed key? — blocking: opening hours

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price metal tins.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        The committee talked about labels, tins and the shed roof, and then had tea.
        zzzzzzzzzzzzzzzzzzzzzzzzzzz

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
  today: '2026-03-05'
  pull_request: false
  expect:
  - kernel-size-high .kernel/KERNEL.md warning
  checked: documents
- name: undated decision, bare question and a missing artifact
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-02T09:00:00Z
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - No tomatoes in year one — rationale: blight last summer

        ## Open Questions
        - Who keeps the shed key?

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price metal tins.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
      outputs/launch.md: null
  today: '2026-03-05'
  pull_request: false
  expect:
  - kernel-artifact-missing .kernel/KERNEL.md warning
  - kernel-decision-format .kernel/KERNEL.md warning
  - kernel-question-format .kernel/KERNEL.md notice
  checked: documents
- name: journal runs ahead of the kernel and has an unknown change word
  commits:
  - date: '2026-03-05T10:00:00Z'
    files:
      .kernel/log/2026-03-05.md: |
        # Kernel Log — 2026-03-05

        ## 10:00 — Notes brought up to date
        - Section: Pending Hand-offs
        - Change: tweaked
        - Detail: Recorded after the committee met.
  today: '2026-03-05'
  pull_request: false
  expect:
  - kernel-behind-log .kernel/KERNEL.md warning
  - kernel-log-format .kernel/log/2026-03-05.md warning
  checked: documents
- name: operating-system notes are not claimed
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Kernel build notes

        ## Config
        Enable the serial console.

        ## Open Questions
        Which scheduler?
      .kernel/log/2026-03-02.md: null
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: documents
- name: pull request supersedes a decision and closes a question
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-03T10:00:00Z
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - [2026-02-17] No tomatoes in year one — rationale: blight last summer
        - [2026-03-03] SUPERSEDES: No tomatoes in year one — new direction: resistant kinds only

        ## Open Questions

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price metal tins.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
      .kernel/log/2026-03-03.md: |
        # Kernel Log — 2026-03-03

        ## 10:00 — Notes brought up to date
        - Section: Pending Hand-offs
        - Change: updated
        - Detail: Recorded after the committee met.
  today: '2026-03-05'
  pull_request: true
  expect: []
  checked: documents
- name: pull request deletes a locked decision
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-03T10:00:00Z
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales

        ## Open Questions
        - Who keeps the shed key? — blocking: opening hours

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price metal tins.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
      .kernel/log/2026-03-03.md: |
        # Kernel Log — 2026-03-03

        ## 10:00 — Notes brought up to date
        - Section: Pending Hand-offs
        - Change: updated
        - Detail: Recorded after the committee met.
  today: '2026-03-05'
  pull_request: true
  expect:
  - kernel-decision-removed .kernel/KERNEL.md error introduced
  checked: documents
- name: pull request edits the kernel with no bump and no journal entry
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/KERNEL.md: |
        # Project Kernel — Seed Library
        Last-Updated: 2026-03-02T09:00:00Z
        Kernel-Version: 1

        ## North Star
        A lending shelf of vegetable seed for one allotment site.

        ## Locked Decisions
        - [2026-02-10] Lend by the packet — rationale: nobody owns scales
        - [2026-02-17] No tomatoes in year one — rationale: blight last summer

        ## Open Questions
        - Who keeps the shed key? — blocking: opening hours

        ## Active Artifacts
        - plan: `outputs/launch.md` — open on two Saturdays a month, last touched: 2026-02-24
        - stock list: `/home/gardener/seed-library/outputs/stock.csv` — forty varieties,
          mostly beans, last touched: 2026-02-26

        ## Threats & Landmines
        - Mice reached the paper packets in January.

        ## Pending Hand-offs
        - Price glass jars.

        ## Historical Context (compacted)
        Began as a swap table at the autumn fair.

        ## Resume Protocol
        Summarise the goal and the open work, then ask what to do.
  today: '2026-03-05'
  pull_request: true
  expect:
  - kernel-change-unlogged .kernel/KERNEL.md warning introduced
  - kernel-timestamp-not-bumped .kernel/KERNEL.md error introduced
  checked: documents
- name: pull request rewrites an old journal entry
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      .kernel/log/2026-03-02.md: |
        # Kernel Log — 2026-03-02

        ## 09:00 — Notes brought up to date
        - Section: Pending Hand-offs
        - Change: added
        - Detail: Recorded before the committee met.
  today: '2026-03-05'
  pull_request: true
  expect:
  - kernel-log-rewritten .kernel/log/2026-03-02.md error introduced
  checked: documents
- name: pull request changes an artifact known by an absolute path
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      outputs/stock.csv: |
        variety,packets
        runner bean,9
  today: '2026-03-05'
  pull_request: true
  expect:
  - kernel-artifact-stale .kernel/KERNEL.md warning introduced
  checked: documents
