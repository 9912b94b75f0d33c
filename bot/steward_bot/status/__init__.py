"""What `context-steward status` tells an operator. Nothing here writes."""
