"""What jobs do. A task makes GitHub show what is true now, so it may be repeated or reordered.

Tasks know nothing of the queue or the web server: the Action and `weekly` run the same code.
To follow a pull request to its comment, start at `pull.check_pull`.
"""
