"""Everything that talks to the outside: the command line, the server and GitHub."""
