"""Zero-sum games, solved exactly by the methods that Paul F. Dubois taught wargamers. Entries are paid to the rows."""
