"""The players' seats and the GM's: their keys, what each may do, and carrying out a tap."""
