"""The rules that formats share. Each works on `Record`s, and takes the format's own `Rule`."""
