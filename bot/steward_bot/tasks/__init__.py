"""Jobs. Each means "make GitHub show the truth now", and so may be repeated or reordered.

They know nothing of the queue or the web server: the Action and `weekly` run the same code.
"""
