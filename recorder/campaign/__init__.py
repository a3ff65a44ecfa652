"""One campaign: recording and correcting its entries, and asking about its past."""
