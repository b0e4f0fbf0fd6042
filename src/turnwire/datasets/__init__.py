"""Files of conversations: their layouts, rows, columns and batch wrappers, and which format each record is in."""
