"""Reading this game's fillable sheets back. The labels are those of templates/squad/."""
