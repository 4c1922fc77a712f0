"""Files that need no drawing: tables, a script, and the text of a worksheet."""
