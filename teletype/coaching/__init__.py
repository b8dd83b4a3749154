"""What the coach says during a game. It is given one side's reports, so it can say only what that side may know."""
