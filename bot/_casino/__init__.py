"""Tables and wallets: who sits where, deadlines, locks and transactions. No Discord and no words."""
