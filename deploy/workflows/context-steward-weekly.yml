# The weekly review. Here the cron line below sets the time, not `review.schedule`.
name: Context Steward weekly
on:
  schedule:
    - cron: "0 9 * * MON"
  workflow_dispatch:
permissions:
  contents: read
  issues: write
  pull-requests: read # with `checks`, to see which drift was answered
  checks: read
concurrency: context-steward-weekly
jobs:
  weekly:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: OWNER/context-steward@main
