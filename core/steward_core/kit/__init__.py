"""What formats are built from: the contract that each fills, and the pieces that they share."""
