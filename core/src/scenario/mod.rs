//! Files, commands and expected output in one text.
