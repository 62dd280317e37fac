"""What a recorder of Crystals may enter."""
