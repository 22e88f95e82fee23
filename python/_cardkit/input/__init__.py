"""What users give: arrays, data frames, printed lists and files of positions."""
