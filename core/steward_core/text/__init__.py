"""Reading text: the pieces that several record formats share."""
