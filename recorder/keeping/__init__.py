"""Work on whole campaigns: merging, conflict copies, restoring, salvage, export and import."""
