# en e92a8e
yaml-invalid-label = 不是有效的 YAML
