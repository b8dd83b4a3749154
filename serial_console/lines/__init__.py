"""Every kind of line, behind one small interface. A line moves bytes, and knows nothing of what they say."""
