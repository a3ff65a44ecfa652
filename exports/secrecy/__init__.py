"""The only package that applies the rules of secrecy.

    secrets       what is secret, from the GM's record
    words         the text of secret lines, which a public line may have picked off a sheet
    hidden_names  the references that hold a hidden name as text
    players       the timeline without its secrets
    amending      what an amended line keeps hidden
    revealing     what it takes to show one secret
    happenings    whether an entry can have touched a secret
    notices       what the GM is told of all that
    free_text     what the GM is told of text that is shown as it was typed

Whatever players see is folded from a `PlayersTimeline`, and named from that fold alone. Nothing
further on has a secret to keep.
"""
