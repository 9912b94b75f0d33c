"""From a stored job to the task that does it.

A job passes through `queue` (store it), `dispatcher` (DBOS says that its turn has come),
`attempts` (run it, and decide what follows), `pool` (a process for it), and in that process
`worker` and `handlers` (call the task).
"""
