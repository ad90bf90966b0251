# en e92a8e
yaml-invalid-label = YAML non valide
