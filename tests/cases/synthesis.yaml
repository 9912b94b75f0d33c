base_date: '2026-03-02T09:00:00Z'
base:
  projects/index.yaml: |
    projects:
      - id: repaint-ferry-hull
        name: Repaint Ferry Hull
        status: active
        description: Strip and repaint below the waterline
        tags: [boatyard]
        last_session: 2026-03-02
      - id: ticket-office
        name: Ticket Office
        status: ongoing
        description: Day-to-day running of the kiosk
      - id: replace-gangway
        name: Replace Gangway
        status: completed
        completed_date: '2026-02-10'
        description: A new aluminium gangway
  projects/repaint-ferry-hull/CONTEXT.md: |
    # Repaint Ferry Hull — Working Context

    **Phase:** Surface preparation
    **Status:** Active — sanding is complete
    **Last session:** 2026-03-02

    ## Current State
    The port side is bare metal.

    ## Waiting on others
    - [ ] Harbour office to confirm the slipway (as of 2026-03-02, review 7d)

    ## Recent Session: 2026-02-26
    Chose the primer after two test patches.
  projects/repaint-ferry-hull/REFERENCE.md: |
    # Repaint Ferry Hull — Reference

    The hull is 14 metres long.
  projects/repaint-ferry-hull/sessions/2026-03.md: |
    # March sessions

    ### 2026-03-01: Hauled out
    The cradle held.

    ### 2026-03-02: Sanded the port side
    Used eleven discs.
  projects/ticket-office/CONTEXT.md: |
    # Ticket Office — Working Context

    **Status:** Active
    **Last session:** 2026-03-02

    ## What's Next
    - [ ] Order till rolls
  projects/ticket-office/REFERENCE.md: |
    # Ticket Office — Reference

    The float is fifty pounds.
  projects/ticket-office/sessions/2026-03.md: |
    # March sessions

    ### 2026-03-02: Counted the float
    It balanced.
  projects/replace-gangway/CONTEXT.md: |
    # Replace Gangway — Context

    **Status:** Completed
    **Completed:** 2026-02-10

    ## Summary
    Fitted and load-tested.
  lessons/2026-02-11-measure-at-low-tide.md: |
    ---
    type: pattern
    title: Measure at low tide
    ---
    # Measure at low tide

    ## Context
    Gangways.

    ## Problem
    The first one was short.

    ## Solution
    Measure the widest gap.

    ## Examples
    replace-gangway
cases:
- name: healthy at exactly 150 lines, with a folderless archived entry and a scratch folder
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/repaint-ferry-hull/CONTEXT.md: |
        # Repaint Ferry Hull — Working Context

        **Phase:** Surface preparation
        **Status:** Active — sanding is complete
        **Last session:** 2026-03-02

        ## Current State
        The port side is bare metal.

        ## Waiting on others
        - [ ] Harbour office to confirm the slipway (as of 2026-03-02, review 7d)

        ## Recent Session: 2026-02-26
        Chose the primer after two test patches.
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
        Note 61.
        Note 62.
        Note 63.
        Note 64.
        Note 65.
        Note 66.
        Note 67.
        Note 68.
        Note 69.
        Note 70.
        Note 71.
        Note 72.
        Note 73.
        Note 74.
        Note 75.
        Note 76.
        Note 77.
        Note 78.
        Note 79.
        Note 80.
        Note 81.
        Note 82.
        Note 83.
        Note 84.
        Note 85.
        Note 86.
        Note 87.
        Note 88.
        Note 89.
        Note 90.
        Note 91.
        Note 92.
        Note 93.
        Note 94.
        Note 95.
        Note 96.
        Note 97.
        Note 98.
        Note 99.
        Note 100.
        Note 101.
        Note 102.
        Note 103.
        Note 104.
        Note 105.
        Note 106.
        Note 107.
        Note 108.
        Note 109.
        Note 110.
        Note 111.
        Note 112.
        Note 113.
        Note 114.
        Note 115.
        Note 116.
        Note 117.
        Note 118.
        Note 119.
        Note 120.
        Note 121.
        Note 122.
        Note 123.
        Note 124.
        Note 125.
        Note 126.
        Note 127.
        Note 128.
        Note 129.
        Note 130.
        Note 131.
        Note 132.
        Note 133.
        Note 134.
        Note 135.
        Note 136.
      projects/index.yaml: |
        projects:
          - id: repaint-ferry-hull
            name: Repaint Ferry Hull
            status: active
            description: Strip and repaint below the waterline
            tags: [boatyard]
            last_session: 2026-03-02
          - id: ticket-office
            name: Ticket Office
            status: ongoing
            description: Day-to-day running of the kiosk
          - id: replace-gangway
            name: Replace Gangway
            status: completed
            completed_date: '2026-02-10'
            description: A new aluminium gangway
          - id: sell-old-buoys
            name: Extra work
            status: archived
      projects/_scratch/ideas.md: |
        Paint it green?
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: reference
- name: both context budgets exceeded
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/repaint-ferry-hull/CONTEXT.md: |
        # Repaint Ferry Hull — Working Context

        **Phase:** Surface preparation
        **Status:** Active — sanding is complete
        **Last session:** 2026-03-02

        ## Current State
        The port side is bare metal.

        ## Waiting on others
        - [ ] Harbour office to confirm the slipway (as of 2026-03-02, review 7d)

        ## Recent Session: 2026-02-26
        Chose the primer after two test patches.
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
        Note 61.
        Note 62.
        Note 63.
        Note 64.
        Note 65.
        Note 66.
        Note 67.
        Note 68.
        Note 69.
        Note 70.
        Note 71.
        Note 72.
        Note 73.
        Note 74.
        Note 75.
        Note 76.
        Note 77.
        Note 78.
        Note 79.
        Note 80.
        Note 81.
        Note 82.
        Note 83.
        Note 84.
        Note 85.
        Note 86.
        Note 87.
        Note 88.
        Note 89.
        Note 90.
        Note 91.
        Note 92.
        Note 93.
        Note 94.
        Note 95.
        Note 96.
        Note 97.
        Note 98.
        Note 99.
        Note 100.
        Note 101.
        Note 102.
        Note 103.
        Note 104.
        Note 105.
        Note 106.
        Note 107.
        Note 108.
        Note 109.
        Note 110.
        Note 111.
        Note 112.
        Note 113.
        Note 114.
        Note 115.
        Note 116.
        Note 117.
        Note 118.
        Note 119.
        Note 120.
        Note 121.
        Note 122.
        Note 123.
        Note 124.
        Note 125.
        Note 126.
        Note 127.
        Note 128.
        Note 129.
        Note 130.
        Note 131.
        Note 132.
        Note 133.
        Note 134.
        Note 135.
        Note 136.
        Note 137.
      projects/replace-gangway/CONTEXT.md: |
        # Replace Gangway — Context

        **Status:** Completed
        **Completed:** 2026-02-10

        ## Summary
        Fitted and load-tested.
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
        Note 61.
        Note 62.
        Note 63.
        Note 64.
        Note 65.
        Note 66.
        Note 67.
        Note 68.
        Note 69.
        Note 70.
        Note 71.
        Note 72.
        Note 73.
        Note 74.
      projects/replace-gangway/sessions/2026-02.md: |
        # February sessions

        ### 2026-02-10: Fitted
        No snags.
  today: '2026-03-05'
  pull_request: false
  expect:
  - synthesis-context-budget projects/repaint-ferry-hull/CONTEXT.md error
  - synthesis-context-budget projects/replace-gangway/CONTEXT.md error
  checked: reference
- name: index and folders disagree in both directions
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/index.yaml: |
        projects:
          - id: repaint-ferry-hull
            name: Repaint Ferry Hull
            status: active
            description: Strip and repaint below the waterline
            tags: [boatyard]
            last_session: 2026-03-02
          - id: ticket-kiosk
            name: Ticket Office
            status: ongoing
            description: Day-to-day running of the kiosk
          - id: replace-gangway
            name: Replace Gangway
            status: completed
            completed_date: '2026-02-10'
            description: A new aluminium gangway
  today: '2026-03-05'
  pull_request: false
  expect:
  - synthesis-folder-missing projects/index.yaml error
  - synthesis-project-unindexed projects/ticket-office/CONTEXT.md error
  checked: reference
- name: header says shipped while the index says ongoing, and no completion date
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/ticket-office/CONTEXT.md: |
        # Ticket Office — Working Context

        **Status:** Shipped, kiosk handed over
        **Last session:** 2026-03-02

        ## What's Next
        - [ ] Order till rolls
      projects/index.yaml: |
        projects:
          - id: repaint-ferry-hull
            name: Repaint Ferry Hull
            status: active
            description: Strip and repaint below the waterline
            tags: [boatyard]
            last_session: 2026-03-02
          - id: ticket-office
            name: Ticket Office
            status: ongoing
            description: Day-to-day running of the kiosk
          - id: replace-gangway
            name: Replace Gangway
            status: completed
            description: A new aluminium gangway
  today: '2026-03-05'
  pull_request: false
  expect:
  - synthesis-completed-date projects/index.yaml warning
  - synthesis-status-mismatch projects/ticket-office/CONTEXT.md error
  checked: reference
- name: no reference after two sessions, and a project without a context file
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/repaint-ferry-hull/REFERENCE.md: null
      projects/ticket-office/CONTEXT.md: null
  today: '2026-03-05'
  pull_request: false
  expect:
  - synthesis-context-missing projects/ticket-office/CONTEXT.md error
  - synthesis-reference-missing projects/repaint-ferry-hull/REFERENCE.md warning
  checked: reference
- name: work committed a week after the recorded session
  commits:
  - date: '2026-03-09T10:00:00Z'
    files:
      projects/repaint-ferry-hull/resources/out/quote.txt: |
        Primer, 20 litres.
  today: '2026-03-09'
  pull_request: false
  expect:
  - synthesis-behind-commits projects/index.yaml notice
  - synthesis-behind-commits projects/repaint-ferry-hull/CONTEXT.md notice
  checked: reference
- name: stamped item one day overdue and a made-up status
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/index.yaml: |
        projects:
          - id: repaint-ferry-hull
            name: Repaint Ferry Hull
            status: active
            description: Strip and repaint below the waterline
            tags: [boatyard]
            last_session: 2026-03-02
          - id: ticket-office
            name: Ticket Office
            status: simmering
            description: Day-to-day running of the kiosk
          - id: replace-gangway
            name: Replace Gangway
            status: completed
            completed_date: '2026-02-10'
            description: A new aluminium gangway
  today: '2026-03-10'
  pull_request: false
  expect:
  - synthesis-item-overdue projects/repaint-ferry-hull/CONTEXT.md warning
  - synthesis-status-unknown projects/index.yaml error
  checked: documents
- name: a portfolio index is not claimed
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/index.yaml: |
        projects:
          - id: birdhouse
            title: Birdhouse
            status: active
          - id: sundial
            title: Sundial
            status: someday
      projects/repaint-ferry-hull/CONTEXT.md: null
      projects/repaint-ferry-hull/REFERENCE.md: null
      projects/repaint-ferry-hull/sessions/2026-03.md: null
      projects/ticket-office/CONTEXT.md: null
      projects/ticket-office/REFERENCE.md: null
      projects/ticket-office/sessions/2026-03.md: null
      projects/replace-gangway/CONTEXT.md: null
      lessons/2026-02-11-measure-at-low-tide.md: null
      projects/birdhouse/brief.md: |
        # Birdhouse

        **Status:** Active
  today: '2026-03-05'
  pull_request: false
  expect: []
  checked: documents
- name: pull request records a session and archives the old summary first
  commits:
  - date: '2026-03-04T16:00:00Z'
    files:
      projects/repaint-ferry-hull/sessions/2026-03.md: |
        # March sessions

        ### 2026-03-01: Hauled out
        The cradle held.

        ### 2026-03-02: Sanded the port side
        Used eleven discs.

        ### 2026-03-04: Primed the port side
        One coat.
      projects/repaint-ferry-hull/sessions/2026-02.md: |
        # February sessions

        ### 2026-02-26: Chose the primer
        Two test patches.
      projects/repaint-ferry-hull/CONTEXT.md: |
        # Repaint Ferry Hull — Working Context

        **Phase:** Surface preparation
        **Status:** Active — sanding is complete
        **Last session:** 2026-03-04

        ## Current State
        The port side is bare metal.

        ## Waiting on others
        - [ ] Harbour office to confirm the slipway (as of 2026-03-02, review 7d)
      projects/index.yaml: |
        projects:
          - id: repaint-ferry-hull
            name: Repaint Ferry Hull
            status: active
            description: Strip and repaint below the waterline
            tags: [boatyard]
            last_session: 2026-03-04
          - id: ticket-office
            name: Ticket Office
            status: ongoing
            description: Day-to-day running of the kiosk
          - id: replace-gangway
            name: Replace Gangway
            status: completed
            completed_date: '2026-02-10'
            description: A new aluminium gangway
  today: '2026-03-05'
  pull_request: true
  expect: []
  checked: documents
- name: pull request drops a session summary unarchived and edits history
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/repaint-ferry-hull/CONTEXT.md: |
        # Repaint Ferry Hull — Working Context

        **Phase:** Surface preparation
        **Status:** Active — sanding is complete
        **Last session:** 2026-03-02

        ## Current State
        The port side is bare metal.

        ## Waiting on others
        - [ ] Harbour office to confirm the slipway (as of 2026-03-02, review 7d)
      projects/repaint-ferry-hull/sessions/2026-03.md: |
        # March sessions

        ### 2026-03-01: Hauled out
        The cradle held.

        ### 2026-03-02: Sanded the port side
        Used nine discs.
  today: '2026-03-05'
  pull_request: true
  expect:
  - synthesis-archive-first projects/repaint-ferry-hull/CONTEXT.md warning introduced
  - synthesis-session-rewritten projects/repaint-ferry-hull/sessions/2026-03.md error introduced
  checked: documents
- name: pull request logs a session and leaves the context behind
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/ticket-office/sessions/2026-03.md: |
        # March sessions

        ### 2026-03-02: Counted the float
        It balanced.

        ### 2026-03-03: Fixed the shutter
        Oiled the runner.
  today: '2026-03-05'
  pull_request: true
  expect:
  - synthesis-context-not-updated projects/ticket-office/CONTEXT.md notice introduced
  - synthesis-last-session-stale projects/ticket-office/CONTEXT.md error introduced
  checked: documents
- name: pull request adds a vaguely named project and an undated lesson
  commits:
  - date: '2026-03-03T10:00:00Z'
    files:
      projects/index.yaml: |
        projects:
          - id: repaint-ferry-hull
            name: Repaint Ferry Hull
            status: active
            description: Strip and repaint below the waterline
            tags: [boatyard]
            last_session: 2026-03-02
          - id: ticket-office
            name: Ticket Office
            status: ongoing
            description: Day-to-day running of the kiosk
          - id: replace-gangway
            name: Replace Gangway
            status: completed
            completed_date: '2026-02-10'
            description: A new aluminium gangway
          - id: handle-moorings
            name: Extra work
            status: active
      projects/handle-moorings/CONTEXT.md: |
        # Moorings

        **Status:** Active
        **Last session:** 2026-03-03
      lessons/check-the-chain.md: |
        # Check the chain

        It rusts from the inside.
  today: '2026-03-05'
  pull_request: true
  expect:
  - synthesis-generic-name projects/index.yaml notice introduced
  - synthesis-lesson-format lessons/check-the-chain.md notice introduced
  - synthesis-sessions-missing projects/handle-moorings/CONTEXT.md notice introduced
  checked: documents
